"""Asks a function about boards beyond its own games, the fullest first."""

from collections.abc import Sequence
from functools import cache

from ttt import engine
from ttt._boards import legal_boards
from ttt._explaining.choices import Choice, choices_of
from ttt._model.errors import GaveUp
from ttt._model.game import Game
from ttt._players.simple import worth_of_moves
from ttt._subjects.functions.pool import Pool

_FREE_CELLS_FOR_PATTERNS = 4  # up to here every board is asked, whatever is found


@cache
def testing_boards(game: Game) -> tuple[str, ...]:
    """Every board that is not lost and on which one move is worse than another, fullest first."""
    open_boards = (board for board in legal_boards(game) if not engine.is_over(board, game))
    found = [
        board
        for board in open_boards
        if engine.score(board, game) >= 0 and len(set(worth_of_moves(board, game).values())) > 1
    ]
    return tuple(reversed(found))


def survey(pool: Pool, game: Game, sides: str, known: Sequence[Choice]) -> list[Choice]:
    """New choices, enough to be sure which blunder has the fewest free cells."""
    known_boards = {choice.board for choice in known}
    found: list[Choice] = []
    for free in range(2, game.cells + 1):
        is_settled = any(each.is_blunder and len(each.worths) <= free for each in (*known, *found))
        if is_settled and free > _FREE_CELLS_FOR_PATTERNS:
            break
        side = "XO"[(game.cells - free) % 2]
        level = [board for board in testing_boards(game) if board.count(".") == free]
        unasked = [board for board in level if board not in known_boards and side in sides]
        try:
            found += choices_of(zip(unasked, pool.answers(side, unasked), strict=True), game)
        except GaveUp:  # it was never meant for these boards, and may hang on them
            break
    return found
