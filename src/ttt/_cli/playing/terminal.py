"""One game in the terminal, against the live engine."""

import random
import sys
from collections.abc import Callable

import click

from ttt import engine
from ttt._boards import boards_along, other
from ttt._checks.game_log import fault_in
from ttt._cli.playing import screen
from ttt._cli.playing.cells import cell_name, parse_cell
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.strategy import Answer
from ttt._model.text import printable
from ttt._players.search import appraise
from ttt._report.words import FAULT_VERBS

Ask = Callable[[str], Answer]


def _say(*lines: str) -> None:
    click.echo("\n".join(line.rstrip() for line in lines))


def _read(prompt: str) -> str:
    """The end of input reads as quit."""
    click.echo(prompt, nl=False)
    line = sys.stdin.buffer.readline() if sys.stdin else b""
    if not line or not sys.stdin.isatty():  # no key was echoed to end the prompt's line
        click.echo()
    return line.decode("utf-8-sig", errors="replace").strip() if line else "quit"


class TerminalGame:
    def __init__(self, ask: Ask, game: Game, you: str) -> None:
        self._ask, self._game, self._you = ask, game, you
        self._moves: list[int] = []

    @property
    def _board(self) -> str:
        return boards_along("." * self._game.cells, self._moves)[-1]

    def play(self) -> int:
        """Returns the exit code, which is 1 if the engine crashes or plays an illegal move."""
        self._help()
        if self._you == "X":
            self._show()
        while not engine.is_over(self._board, self._game):
            if engine.to_move(self._board) != self._you:
                if not self._machine_moves():
                    return 1
            elif not self._person_acts():
                _say("Game left unfinished.")
                return 0
        if engine.to_move(self._board) != self._you:
            self._show()
        endings = {self._you: "You win.", other(self._you): "The machine wins.", None: "A draw."}
        ending = endings[engine.winner(self._board, self._game)]
        _say(f"{ending} The moves were {','.join(map(str, self._moves))}.")
        return 0

    def _show(self, rows: list[tuple[str, str]] | None = None) -> None:
        last = self._moves[-1] if self._moves else None
        board = list(screen.board_lines(self._board, self._game, last))
        _say("", *screen.board_and_panel(board, "Its choices, under perfect play:", rows or []), "")

    def _machine_moves(self) -> bool:
        board = self._board
        answer = self._ask(board)
        if fault := fault_in(answer, board):
            self._show()
            _say(
                f"The machine {FAULT_VERBS[fault.kind]}.",
                printable(fault.detail),
                printable(str(answer.excuse or "")),
            )
            return False
        cell = random.choice(answer.cells)
        self._moves.append(cell)
        _say(f"The machine takes {cell} ({cell_name(cell, self._game)}).")
        self._show(screen.value_rows(appraise(board, self._game), screen.MACHINE, self._game, cell))
        return True

    def _person_acts(self) -> bool:
        """False if the person quits."""
        text = _read(f"Your move ({self._you}): ")
        commands = {"undo": self._undo, "hint": self._hint, "new": self._new, "help": self._help}
        if text.lower() in ("quit", "q", "exit"):
            return False
        if text.lower() in commands:
            commands[text.lower()]()
        elif text:
            try:
                self._moves.append(parse_cell(text, self._board, self._game))
            except BadInput as error:
                _say(str(error))
        return True

    def _undo(self) -> None:
        if len(self._moves) < 2:
            _say("There is no move of yours to undo.")
            return
        del self._moves[-2:]
        self._show()

    def _new(self) -> None:
        self._moves.clear()
        if self._you == "X":
            self._show()

    def _hint(self) -> None:
        rows = screen.value_rows(appraise(self._board, self._game), screen.YOU, self._game)
        _say(*screen.panel_lines("Your choices, under perfect play:", rows, screen.columns()))

    def _help(self) -> None:
        middle = self._game.height // 2 * self._game.width + self._game.width // 2
        name = cell_name(middle, self._game)
        _say(f"Type a cell, such as {middle} or {name}; or hint, undo, new or quit.")
