"""A search that keeps its proof, and says which cells that proof depends on: its relevancy zone.

"We" are the side that must not lose. The opponent may have every cell outside the zone, so the
reply to one move also answers all moves outside the zone of the proof that follows it.
"""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ttt._players.solver.bounds import PAIRING_POTENTIAL, potential
from ttt._players.solver.budget import Budget
from ttt._players.solver.grid import Grid, lowest, members
from ttt._players.solver.heat import hottest_first
from ttt._players.solver.pairing import pairing
from ttt._players.solver.position import Position
from ttt._players.solver.tactics import undominated, urgent_moves
from ttt._players.solver.threats import MOST_THREES, ROOMY, ThreatSearch

_REPLIES_TRIED_FOR_A_LEAF = 5
_BIAS = 2  # their streaks count double, since it is they who must be stopped


@dataclass(eq=False, slots=True)
class Proof:
    """We are safe, with them to move, if we hold `ours` and they hold no cell of `zone`."""

    ours: int
    zone: int  # it includes `ours`
    reason: str
    pairs: Iterable[int] = ()
    steps: Iterable[tuple[int, int, "Proof"]] = ()  # their move, our reply, and what follows


class Cover(NamedTuple):
    """A proof, with its zone mirrored to fit the board at hand."""

    zone: int
    proof: Proof


class ZoneSearch:
    def __init__(self, budget: Budget, threats: ThreatSearch) -> None:
        self.budget, self._threats = budget, threats
        self._covers: dict[int, list[Cover]] = {}  # by our cells
        self._lost: set[int] = set()
        self._chance = random.Random(0)

    def cover(self, position: Position, ours: int) -> Cover | None:
        """With them to move: why they cannot win, or None if they can."""
        if found := self._known(ours, ~(position.free | ours)) or self._leaf(position, ours):
            return found
        if (key := min(position.images)) not in self._lost and not self._wins_by_force(position):
            found = self._answer_all(position, ours)
        if found is None:
            self._lost.add(key)
        return found

    def reply(self, position: Position, ours: int) -> tuple[int, Cover] | None:
        """With us to move: a safe cell and why it is safe, or None if there is none."""
        replies, theirs = self.replies(position), ~(position.free | ours)
        for cell in replies:
            if found := self._known(ours | 1 << cell, theirs):
                return cell, found
        for cell in replies[:_REPLIES_TRIED_FOR_A_LEAF]:
            if found := self._leaf(position.after(cell), ours | 1 << cell):
                return cell, found
        for cell in undominated(position, replies):
            if found := self.cover(position.after(cell), ours | 1 << cell):
                return cell, found
        return None

    def remember(self, proof: Proof, grid: Grid) -> Cover:
        """Mirror images take room, so only a proof that took a search is filed under each."""
        self._covers.setdefault(proof.ours, []).append(found := Cover(proof.zone, proof))
        for mirror in grid.mirrors[1:] if proof.steps else ():
            ours, zone = (
                sum(1 << mirror[cell] for cell in members(cells))
                for cells in (proof.ours, proof.zone)
            )
            self._covers.setdefault(ours, []).append(Cover(zone, proof))
        return found

    def _known(self, ours: int, theirs: int) -> Cover | None:
        for found in self._covers.get(ours, ()):
            if not found.zone & theirs:
                return found
        return None

    def replies(self, position: Position) -> list[int]:
        urgency, cells = urgent_moves(position)
        hottest = hottest_first(position.grid, cells, position.theirs, position.mine, _BIAS)
        return [] if urgency == "lost" else hottest

    def _wins_by_force(self, position: Position) -> bool:
        if position.free.bit_count() > ROOMY:
            return self._threats.winning_move(position, MOST_THREES) is not None
        return urgent_moves(position)[0] == "won"

    def _leaf(self, position: Position, ours: int) -> Cover | None:
        self.budget.spend()
        grid = position.grid
        if position.is_lost():
            streak = grid.cells_of[lowest(position.theirs)]
            return self._known(streak, 0) or self.remember(Proof(streak, streak, "won"), grid)
        proof = self._bound(position, ours)
        return self.remember(proof, grid) if proof else None

    def _bound(self, position: Position, ours: int) -> Proof | None:
        grid, streaks, free = position.grid, position.mine, position.free
        danger, whole = potential(grid, streaks), 1 << grid.game.k
        pairs = pairing(grid, streaks, free) if danger <= PAIRING_POTENTIAL * whole else None
        if pairs is not None:
            return Proof(ours, ours | sum(pairs), "pairs", pairs)
        if 2 * danger < whole:
            return Proof(ours, ours | grid.cells_in(streaks) & free, "potential")
        return None

    def _answer_all(self, position: Position, ours: int) -> Cover | None:
        grid, urgent = position.grid, urgent_moves(position)[1]
        moves = hottest_first(grid, position.free, position.mine, position.theirs, _BIAS)
        unanswered, zone, steps = position.free, ours, []
        for move in sorted(moves, key=lambda move: not urgent >> move & 1):
            if unanswered >> move & 1:
                if not (found := self.reply(position.after(move), ours)):
                    return None
                cell, cover = found
                steps.append((move, cell, cover.proof))
                unanswered &= cover.zone
                zone |= cover.zone | 1 << move
        if position.theirs & grid.needing[1]:
            # A win of ours comes too late if the cells that we give away let them win first.
            # The choice varies, so that a few sibling proofs between them give away every cell.
            for streak in members(position.mine):
                while ((cells := grid.cells_of[streak]) & zone).bit_count() < 2:
                    zone |= 1 << self._chance.choice([*members(cells & position.free & ~zone)])
        return self.remember(Proof(ours, zone, "replies", steps=steps), grid)
