"""Boards as text."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from ttt._boards import boards_along
from ttt._model.game import Game
from ttt._model.results import Counterexample

_WIDTH = 96


def draw(board: str, game: Game, marked: Mapping[int, str] | None = None) -> list[str]:
    """`marked` gives three characters to show for a cell, such as `[X]`."""
    cells = [(marked or {}).get(cell, f" {mark} ") for cell, mark in enumerate(board)]
    return ["".join(cells[row : row + game.width]) for row in range(0, game.cells, game.width)]


def side_by_side(panels: Sequence[Sequence[str]]) -> Iterator[str]:
    width = max(len(line) for panel in panels for line in panel) + 3
    across = max(1, _WIDTH // width)
    for first in range(0, len(panels), across):
        if first:
            yield ""
        for lines in zip_longest(*panels[first : first + across], fillvalue=""):
            yield "".join(line.ljust(width) for line in lines).rstrip()


def draw_game(found: Counterexample, game: Game) -> Iterator[str]:
    """A board for each move. Brackets show the move, and + those that would have held."""
    boards = boards_along(found.start, found.moves)
    panels = (
        [[" start", *draw(found.start, game)]] if found.start.strip(".") or not found.moves else []
    )
    for ply, cell in enumerate(found.moves):
        mark = boards[ply + 1][cell]
        held = found.blunder.held if found.blunder and found.blunder.ply == ply else ()
        marked = dict.fromkeys(held, " + ") | {cell: f"[{mark}]"}
        panels.append(
            [f" {mark} {cell}{' ??' if held else ''}", *draw(boards[ply + 1], game, marked)]
        )
    return side_by_side(panels)
