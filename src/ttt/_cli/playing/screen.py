"""Draws the board, and beside it what each move is worth."""

import os
import shutil
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

import click

from ttt import engine
from ttt._cli.playing.cells import cell_name, column_name
from ttt._model.game import Game
from ttt._players.search import Appraisal

MACHINE = {"win": "machine wins", "draw": "draw", "loss": "machine loses"}
YOU = {"win": "you win", "draw": "draw", "loss": "you lose"}
_MAX_NUMBERED = 36  # on a larger board the numbers would hide the marks, so names are used
_LEAST_PANEL, _GAP = 44, 5


def label(cell: int, game: Game) -> str:
    return str(cell) if game.cells <= _MAX_NUMBERED else cell_name(cell, game)


def _painted(text: str, mark: str) -> str:
    if os.environ.get("NO_COLOR"):
        return text
    if mark == ".":
        return click.style(text, dim=True)
    return click.style(text, fg="cyan" if mark == "X" else "yellow", bold=True)


def _winning_cells(board: str, game: Game) -> set[int]:
    complete = ("X" * game.k, "O" * game.k)
    streaks = [streak for streak in engine.streaks(game) if board[streak] in complete]
    return {cell for streak in streaks for cell in range(game.cells)[streak]}


def board_lines(board: str, game: Game, last: int | None) -> Iterator[str]:
    """Brackets show the last move, and stars the winning streak."""
    numbered, won = game.cells <= _MAX_NUMBERED, _winning_cells(board, game)
    width = 4 if numbered and game.cells > 10 else 3
    wall = "|" if numbered else ""
    margin = len(str(game.height)) + 1

    def square(cell: int) -> str:
        mark = board[cell]
        text = str(cell) if mark == "." and numbered else mark
        if cell in won:
            text = f"*{text}*"
        elif cell == last:
            text = f"[{text}]"
        else:
            text = f"{text} "
        return _painted(text.rjust(width), mark)

    heads = (f"{column_name(column)} ".rjust(width) for column in range(game.width))
    yield " " * margin + (" " * len(wall)).join(heads)
    for row in range(game.height):
        if row and numbered:
            yield " " * margin + "+".join(["-" * width] * game.width)
        cells = range(row * game.width, (row + 1) * game.width)
        yield f"{row + 1} ".rjust(margin) + wall.join(map(square, cells))


def value_rows(
    values: Mapping[int, Appraisal], names: Mapping[str, str], game: Game, chosen: int | None = None
) -> list[tuple[str, str]]:
    """The cells, grouped by value. Within an estimate, the most promising come first."""
    rows = []
    for outcome, name in names.items():
        for exact in (True, False):
            cells = [
                cell
                for cell, found in values.items()
                if (found.outcome, found.exact) == (outcome, exact)
            ]
            cells.sort(key=lambda cell: 0 if exact else -values[cell].score)
            words = [f"[{label(c, game)}]" if c == chosen else label(c, game) for c in cells]
            guess = f"{'unclear' if outcome == 'draw' else name} (estimate)"
            if words:
                rows.append((name if exact else guess, " ".join(words)))
    return rows


def panel_lines(title: str, rows: Sequence[tuple[str, str]], width: int) -> Iterator[str]:
    yield title
    indent = max(len(name) for name, _ in rows) + 4
    for name, cells in rows:
        yield from textwrap.wrap(
            cells,
            max(width, indent + 8),
            initial_indent=f"  {name}".ljust(indent),
            subsequent_indent=" " * indent,
        )


def columns() -> int:
    return min(shutil.get_terminal_size().columns, 140) - 1


def board_and_panel(board: Sequence[str], title: str, rows: Sequence[tuple[str, str]]) -> list[str]:
    """The panel goes beside the board where there is room, and otherwise above it."""
    if not rows:
        return list(board)
    left = len(board[0]) + _GAP
    if columns() - left < _LEAST_PANEL:
        return [*panel_lines(title, rows, columns()), "", *board]
    pairs = zip_longest(board, panel_lines(title, rows, columns() - left), fillvalue="")
    return [line + " " * (left - len(click.unstyle(line))) + beside for line, beside in pairs]
