"""Cells as people name them: a number from 0, or a column and a row such as `b2`."""

import re
from string import ascii_lowercase

from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.text import one_line


def column_name(column: int) -> str:
    """a to z, then aa, as in a spreadsheet."""
    before, last = divmod(column, 26)
    return (column_name(before - 1) if before else "") + ascii_lowercase[last]


def cell_name(cell: int, game: Game) -> str:
    row, column = divmod(cell, game.width)
    return f"{column_name(column)}{row + 1}"


def parse_cell(text: str, board: str, game: Game) -> int:
    names = {cell_name(cell, game): cell for cell in range(game.cells)}
    word = text.lower().replace(" ", "")
    cell = int(text) if re.fullmatch("[0-9]{1,9}", text) else names.get(word)
    if cell is None or cell >= game.cells:
        last = game.cells - 1
        raise BadInput(
            f"'{one_line(text, 30)}' is no cell. "
            f"Type 0 to {last}, or a1 to {cell_name(last, game)}, or help."
        )
    if board[cell] != ".":
        raise BadInput(f"{cell} ({cell_name(cell, game)}) is taken. Choose a free cell.")
    return cell
