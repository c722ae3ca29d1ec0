"""Tries edited sources quickly, in one process. It proves nothing: `verify` judges a survivor."""

import time
from collections.abc import Iterable, Sequence
from itertools import chain

from ttt import engine
from ttt._checks.exhaustive import Walk
from ttt._explaining.choices import Choice, choice_of
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.strategy import Answer
from ttt._players.simple import worth_of_moves
from ttt._running.javascript.rewriting import rewrite
from ttt._running.runners import HostedRunner

_SCRIPT = "s0"  # one sample of the engine's rolls
_SMALL_BOARD = 4  # free cells
_SECONDS_ON_A_SMALL_BOARD = 0.25  # an edit may well bring in an endless loop
_SECONDS_ON_OTHERS = 20
_MOST_BOARDS_AT_ONCE = 64


class OutOfTime(Exception):
    """The time for the whole search is over."""


class Sifter:
    def __init__(self, runner: HostedRunner, game: Game, deadline: float, is_python: bool) -> None:
        self._runner, self._game, self._deadline = runner, game, deadline
        self._is_python = is_python
        self._killers: list[str] = []  # boards on which earlier edits failed, the latest first

    def load(self, source: str) -> bool:
        self._seconds_left()
        try:
            runnable = source if self._is_python else rewrite(source, "main").code
            return self._runner.child.reload(runnable)
        except (GaveUp, BadInput):
            return False

    def _seconds_left(self) -> float:
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise OutOfTime
        return left

    def _answers(self, boards: Sequence[str]) -> list[Answer]:
        """The boards all have as many free cells."""
        is_small = boards[0].count(".") <= _SMALL_BOARD
        limit = _SECONDS_ON_A_SMALL_BOARD if is_small else _SECONDS_ON_OTHERS
        side, scripts = engine.to_move(boards[0]), [_SCRIPT] * len(boards)
        try:
            runs = self._runner.run(side, boards, scripts, min(limit, self._seconds_left()))
        except (GaveUp, BadInput):
            return [Answer(())] * len(boards)
        return [run.answer for run in runs]

    def _choices(self, boards: Sequence[str]) -> list[Choice]:
        return [
            choice_of(board, answer, worth_of_moves(board, self._game))
            for board, answer in zip(boards, self._answers(boards), strict=True)
        ]

    def choice_on(self, board: str) -> Choice:
        return self._choices([board])[0]

    def plays_perfectly(self, boards: Sequence[str]) -> bool:
        """Most edits fail where the last one did, so those boards are asked first."""
        for batch in chain(([killer] for killer in self._killers), _growing_batches(boards)):
            failed = [choice.board for choice in self._choices(batch) if not choice.is_perfect]
            if failed:
                others = [killer for killer in self._killers if killer != failed[0]]
                self._killers = [failed[0], *others]
                return False
        return True

    def holds_on(self, boards: Iterable[str]) -> bool:
        return not any(self.choice_on(board).is_blunder for board in boards)

    def never_loses_from_the_start(self, side: str) -> bool:
        walk = Walk(self._game, side)

        def ask(boards: Iterable[str]) -> Iterable[Answer]:
            for board in boards:
                # Once it has a bad line, an answer with no move ends each of its lines.
                yield Answer(()) if walk.bad_line else self._answers([board])[0]

        return walk.run(ask).bad_line is None


def _growing_batches(boards: Sequence[str]) -> Iterable[list[str]]:
    """Small ones first, since a failure usually comes early. None mixes emptier with fuller."""
    batch: list[str] = []
    size = 1
    for board in boards:
        if batch and (len(batch) == size or board.count(".") != batch[0].count(".")):
            yield batch
            batch, size = [], min(2 * size, _MOST_BOARDS_AT_ONCE)
        batch.append(board)
    if batch:
        yield batch
