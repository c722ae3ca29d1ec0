"""The minimal engine: the rules of the game, and a memoised minimax.

A board is a string of `X`, `O` and `.`, row by row. X moves first.
"""

from functools import cache

from ttt._model.game import Game

CLASSIC = Game(3, 3, 3)


@cache
def streaks(game: Game) -> tuple[slice, ...]:
    """Every k cells in a row, across, down or along a diagonal, as a slice of the board."""
    found = []
    for cell in range(game.cells):
        row, column = divmod(cell, game.width)
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
            last_row = row + down * (game.k - 1)
            last_column = column + right * (game.k - 1)
            if last_row in range(game.height) and last_column in range(game.width):
                last_cell = last_row * game.width + last_column
                step = down * game.width + right or 1  # it is 0 only for a streak of one cell
                found.append(slice(cell, last_cell + 1, step))
    return tuple(found)


def winner(board: str, game: Game = CLASSIC) -> str | None:
    marks = [board[streak] for streak in streaks(game)]
    for player in "XO":
        if player * game.k in marks:
            return player
    return None


def to_move(board: str) -> str:
    return "X" if board.count("X") == board.count("O") else "O"


def free_cells(board: str) -> list[int]:
    return [cell for cell, mark in enumerate(board) if mark == "."]


def is_over(board: str, game: Game = CLASSIC) -> bool:
    return "." not in board or winner(board, game) is not None


def play(board: str, cell: int) -> str:
    return board[:cell] + to_move(board) + board[cell + 1 :]


@cache
def score(board: str, game: Game = CLASSIC) -> int:
    """What the board is worth to the player about to move: above 0 a win, below 0 a loss.

    A win scores one more than the cells it leaves empty, so a faster win is worth more.
    """
    empty = board.count(".")
    if winner(board, game):
        return -(empty + 1)
    if not empty:
        return 0
    best = -empty
    for cell in free_cells(board):
        best = max(best, -score(play(board, cell), game))
        if best == empty:  # nothing beats winning at once
            break
    return best


def move(board: str, player: str, game: Game = CLASSIC) -> int:
    """The fastest win, else a draw, else the slowest loss; the lowest cell among equals."""
    return max(free_cells(board), key=lambda cell: -score(play(board, cell), game))
