"""Spots a bad line as soon as one answer shows it, without waiting for the rest of its ply.

It only lets a slow engine's loss be shown early. The walk finds every bad line without it.
"""

from ttt._checks.exhaustive import Walk
from ttt._checks.packed_rules import Rules
from ttt._model.results import BadLine


class Lookahead:
    def __init__(self, walk: Walk) -> None:
        self._walk = walk
        self._engine = Rules(walk.game, walk.side)
        self._opponent = Rules(walk.game, {"X": "O", "O": "X"}[walk.side])

    def bad_line_at(self, position: int) -> BadLine | None:
        """The answer just recorded here is a fault, or lets the opponent win at once."""
        engine, opponent, walk = self._engine, self._opponent, self._walk
        answer = walk.strategy.packed[position]
        if answer.fault:
            return walk.line_through(answer.fault.kind, position, ())
        threats = opponent.winning_cells(position & opponent.everywhere)
        for cell in answer.cells:
            move = engine.bits[cell]
            if not move & engine.free(position):
                return walk.line_through("illegal", position, ())
            unblocked = threats & opponent.free(position | move)
            if unblocked and not move & engine.winning_cells(position & engine.everywhere):
                reply = opponent.bits.index(opponent.each_bit(unblocked)[0])
                return walk.line_through("loss", position, (cell, reply))
        return None
