"""Three small engines beside `minimax`."""

from ttt import engine
from ttt._model.game import Game


class EvenChoice(frozenset[int]):
    """A set of moves that are all equally likely, so that exact odds can be given."""


def first_free(board: str, player: str) -> int:
    return board.index(".")


def any_free(board: str, player: str) -> EvenChoice:
    return EvenChoice(engine.free_cells(board))


def any_best(board: str, player: str, game: Game) -> set[int]:
    """Every move that keeps the position's value, however slowly it wins."""
    worth = {
        cell: max(-1, min(1, -engine.score(engine.play(board, cell), game)))
        for cell in engine.free_cells(board)
    }
    best = max(worth.values())
    return {cell for cell in worth if worth[cell] == best}
