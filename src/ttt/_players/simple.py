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
    worths = worth_of_moves(board, game)
    best = max(worths.values())
    return {cell for cell, worth in worths.items() if worth == best}


def worth_of_moves(board: str, game: Game) -> dict[int, int]:
    """For each free cell, 1 if taking it wins under perfect play, 0 if it draws, -1 if it loses."""
    scores = {
        cell: -engine.score(engine.play(board, cell), game) for cell in engine.free_cells(board)
    }
    return {cell: max(-1, min(1, score)) for cell, score in scores.items()}
