"""Boards as text."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from ttt._boards import boards_along
from ttt._model.game import Game
from ttt._model.results import Counterexample
from ttt._report.words import is_set_up

WIDTH = 96  # of the text that ttt prints
_GAP = 3  # between two boards


def draw(board: str, game: Game, marked: Mapping[int, str] | None = None) -> list[str]:
    """`marked` gives three characters to show for a cell, such as `[X]`."""
    marked = marked or {}
    cells = [marked.get(cell, f" {mark} ") for cell, mark in enumerate(board)]
    row_starts = range(0, game.cells, game.width)
    return ["".join(cells[start : start + game.width]) for start in row_starts]


def side_by_side(panels: Sequence[Sequence[str]]) -> Iterator[str]:
    """Each panel is a list of lines. As many as fit stand in a row."""
    panel_width = max(len(line) for panel in panels for line in panel) + _GAP
    in_a_row = max(1, WIDTH // panel_width)
    for first in range(0, len(panels), in_a_row):
        if first > 0:
            yield ""
        for lines in zip_longest(*panels[first : first + in_a_row], fillvalue=""):
            yield "".join(line.ljust(panel_width) for line in lines).rstrip()


def draw_game(found: Counterexample, game: Game) -> Iterator[str]:
    """A board for each move. Brackets show the move, and + those that would have held."""
    boards = boards_along(found.start, found.moves)
    panels = []
    if is_set_up(found) or not found.moves:
        panels.append([" start", *draw(found.start, game)])
    for ply, cell in enumerate(found.moves):
        board = boards[ply + 1]
        title = f" {board[cell]} {cell}"
        marked = {cell: f"[{board[cell]}]"}
        if found.blunder and found.blunder.ply == ply:
            title += " ??"
            marked |= dict.fromkeys(found.blunder.held, " + ")
        panels.append([title, *draw(board, game, marked)])
    return side_by_side(panels)
