"""The opponent in random games. It only chooses moves, and judges nothing.

So it may use ttt's solver and search: a mistake of theirs can miss a loss, but not make one up.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from ttt._model.errors import GaveUp
from ttt._model.game import Game
from ttt._players import search
from ttt._players.search.evaluation import evaluate
from ttt._players.solver import Budget, Prover, position_of
from ttt._players.solver.grid import members
from ttt._players.solver.position import Position
from ttt._players.solver.tactics import urgent_moves

SMALL_BOARD = 9  # cells; random games can try most of the lines of such a game
LARGE_BOARD = 36
TRAPS = 4
# Limits are in nodes and not in seconds, so that a seed always gives the same games.
SOLVER_NODES = 200
SEARCH_NODES = 5000


class Punisher:
    """Given an open board, offers the cells worth trying there, the most promising first."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._remembered = lru_cache(maxsize=100_000)(self._choices)

    def __call__(self, board: str) -> Sequence[int]:
        return self._remembered(board)

    def _choices(self, board: str) -> Sequence[int]:
        position = position_of(board, self._game)
        winning_move = _forced_win(position)
        if winning_move is not None:
            return [winning_move]
        if self._game.cells <= SMALL_BOARD:
            return list(members(position.free))
        traps = _traps(position)
        if self._game.cells <= LARGE_BOARD:
            return traps
        best = search.move(board, "", self._game, nodes=SEARCH_NODES)
        return [best, *(cell for cell in traps if cell != best)]


def _forced_win(position: Position) -> int | None:
    prover = Prover(Budget(SOLVER_NODES))
    with suppress(GaveUp):
        if prover.achieves(position, must_win=True):
            return prover.best_move(position, "win")
    return None


def _traps(position: Position) -> list[int]:
    """The cells that do most for the mover's own streaks and against the other's."""
    _, playable = urgent_moves(position)
    gains = evaluate(position).gains()
    return sorted(members(playable), key=lambda cell: -gains[cell])[:TRAPS]
