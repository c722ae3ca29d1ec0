"""Boards as people type them, and the boards that a game can reach."""

import re
from collections.abc import Iterator, Sequence

from ttt import engine
from ttt._model.errors import BadInput
from ttt._model.game import Game

MARKS_SWAPPED = "O moved first on that board, so its marks were swapped: here X always moves first."
_SPELLINGS = str.maketrans("xo_-", "XO..", "/| \t\r\n")
_SWAP_MARKS = str.maketrans("XO", "OX")


def parse_board(text: str, game: Game) -> str:
    """The clean form of a typed board, which must be one that can arise in play."""
    board = _clean(text, game)
    if reason := why_impossible(board, game):
        raise BadInput(f"That board cannot arise: {reason}. Check its marks.")
    return board


def parse_pasted_board(text: str, game: Game, to_move: str | None = None) -> tuple[str, bool]:
    """As `parse_board`, but O may have moved first. Then the marks are swapped, and that is said.

    With as many X as O a board does not show who began, unless `to_move` tells.
    """
    board = _clean(text, game)
    swapped = board.translate(_SWAP_MARKS)
    is_level = board.count("X") == board.count("O")
    o_began = why_impossible(board, game) is not None or (is_level and to_move == "O")
    if o_began and why_impossible(swapped, game) is None:
        return swapped, True
    return parse_board(board, game), False


def _clean(text: str, game: Game) -> str:
    board = text.translate(_SPELLINGS)
    if strange := set(board) - set("XO."):
        raise BadInput(f"A board cannot hold {min(strange)!r}. Use X, O, and . for an empty cell.")
    if len(board) != game.cells:
        raise BadInput(
            f"The board has {len(board)} cells, but {game} has {game.cells}. "
            "Correct the board, or name its game with --game."
        )
    rows = [row for row in re.split(r"[/|\n]", text) if row.strip()]
    if len(rows) > 1 and {len(row.translate(_SPELLINGS)) for row in rows} != {game.width}:
        raise BadInput(f"The rows of {game} have {game.width} cells each. Check them, or --game.")
    return board


def why_impossible(board: str, game: Game) -> str | None:
    if board.count("X") - board.count("O") not in (0, 1):
        return "turns alternate, so X, who moves first, has as many marks as O or one more"
    if engine.winner(board, game) is None:
        return None
    last_mover = other(engine.to_move(board))
    for cell, mark in enumerate(board):
        if mark == last_mover and not engine.winner(with_mark(board, cell, "."), game):
            return None
    return "play went on after the game was won"


def other(player: str) -> str:
    return "O" if player == "X" else "X"


def with_mark(board: str, cell: int, mark: str) -> str:
    """Whoever is to move. `engine.play` keeps to the turns."""
    return board[:cell] + mark + board[cell + 1 :]


def boards_along(start: str, moves: Sequence[int]) -> list[str]:
    """`start`, then the board after each move."""
    boards = [start]
    for cell in moves:
        boards.append(engine.play(boards[-1], cell))
    return boards


def legal_boards(game: Game) -> Iterator[str]:
    """Every board that can arise, finished ones too, fewest marks first."""
    level = ["." * game.cells]
    while level:
        yield from level
        unfinished = [board for board in level if not engine.is_over(board, game)]
        level = sorted(
            {engine.play(board, cell) for board in unfinished for cell in engine.free_cells(board)}
        )
