"""Engines that differ from minimax in one answer."""

from functools import cache
from typing import NamedTuple

from ttt import engine
from ttt._checks.exhaustive import Walk
from ttt._model.strategy import Answer


@cache
def minimax(board, rolls=""):
    return Answer((engine.move(board, engine.to_move(board)),))


class Mutant(NamedTuple):
    board: str
    cell: int  # what it takes on that board

    def answer(self, board, rolls=""):
        return Answer((self.cell,)) if board == self.board else minimax(board)

    @property
    def is_blunder(self):
        """Minimax plays on, so the mutant loses just if its one move gives the opponent a win."""
        return engine.score(engine.play(self.board, self.cell)) > 0


@cache
def mutants(side):
    """Each board that minimax reaches, with each move that it does not make there."""
    reached = Walk(engine.CLASSIC, side).run(lambda boards: map(minimax, boards)).strategy
    return [
        Mutant(board, cell)
        for board in sorted(reached)
        for cell in engine.free_cells(board)
        if cell not in minimax(board).cells
    ]
