"""The exact value of any position. It answers or raises `GaveUp`; it never guesses."""

from math import inf
from typing import NamedTuple

from ttt._model.game import Game
from ttt._players.solver.budget import Budget
from ttt._players.solver.grid import members
from ttt._players.solver.position import Position, position_of
from ttt._players.solver.prover import OPPOSITE, Outcome, Prover

__all__ = ["Budget", "Outcome", "Prover", "Solution", "position_of", "solve", "value"]


class Solution(NamedTuple):
    """Every outcome is for the player to move."""

    value: Outcome
    best: int | None  # None on a finished board
    moves: dict[int, Outcome]  # filled only on request


def value(board: str, game: Game, max_nodes: float = inf) -> Outcome:
    """The result of perfect play for the player to move, on a finished board too."""
    return Prover(Budget(max_nodes)).value(position_of(board, game))


def solve(position: Position, prover: Prover, *, each: bool = False) -> Solution:
    outcome = prover.value(position)
    if position.is_over():
        return Solution(outcome, None, {})
    cells = members(position.free) if each else ()
    moves = {cell: OPPOSITE[prover.value(position.after(cell))] for cell in cells}
    return Solution(outcome, prover.best_move(position, outcome), moves)
