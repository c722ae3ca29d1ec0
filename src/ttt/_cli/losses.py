"""Tells of a bad line as soon as it is confirmed, since the rest of a run may take minutes."""

import sys

from ttt._model.game import Game
from ttt._model.results import Counterexample
from ttt._model.text import one_line
from ttt._report.failures import what_happens
from ttt._report.summary import failure_lines


def announce(engine: str, side: str, found: Counterexample) -> None:
    news = one_line(f"Found in {engine} as {side}: {what_happens(found)}", 1000)
    print(news, file=sys.stderr, flush=True)  # a spinner makes way for print, but not for click


class FirstLoss:
    def __init__(self, engine: str, game: Game) -> None:
        self._engine, self._game = engine, game
        self._first: tuple[str, Counterexample] | None = None

    def hear(self, side: str, found: Counterexample) -> None:
        if self._first is None:
            self._first = side, found
            announce(self._engine, side, found)

    def in_full(self) -> str:
        """For a run that was interrupted. Empty if nothing was found by then."""
        if self._first is None:
            return ""
        side, found = self._first
        lines = [f"Before the run was interrupted, {one_line(self._engine)} failed as {side}."]
        if len(found.start) == self._game.cells:  # a stored file may bring a game of its own
            lines += failure_lines(found, self._game)
        else:
            lines.append(what_happens(found))
        return "\n".join(lines)
