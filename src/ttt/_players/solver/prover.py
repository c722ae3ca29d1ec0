"""The exact search. It asks only yes-or-no questions, and uses only sound shortcuts."""

from collections.abc import Iterator
from typing import Literal

from ttt._players.solver.bounds import cannot_win, potential
from ttt._players.solver.budget import Budget
from ttt._players.solver.grid import lowest
from ttt._players.solver.heat import hottest_first
from ttt._players.solver.position import Position
from ttt._players.solver.tactics import undominated, urgent_moves
from ttt._players.solver.threats import MOST_THREES, ROOMY, ThreatSearch
from ttt._players.solver.zones import ZoneSearch

Outcome = Literal["win", "draw", "loss"]
OPPOSITE: dict[Outcome, Outcome] = {"win": "loss", "draw": "draw", "loss": "win"}

# Zones are the quick way to a roomy draw. If either side has more potential, a win is likelier.
_ZONE_POTENTIAL = 3


class Prover:
    """Solves positions of one game, and remembers what it has proved."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._proved: dict[bool, dict[int, bool]] = {True: {}, False: {}}
        self.threats = ThreatSearch(budget)
        self.zones = ZoneSearch(budget, self.threats)

    def value(self, position: Position) -> Outcome:
        """The result of perfect play, for the player to move."""
        if self.achieves(position, must_win=True):
            return "win"
        return "draw" if self.achieves(position, must_win=False) else "loss"

    def achieves(self, position: Position, must_win: bool) -> bool:
        """Whether the player to move can force a win or, without `must_win`, at least a draw."""
        proved, key = self._proved[must_win], min(position.images)
        if (answer := proved.get(key)) is None:
            self.budget.spend()
            answer = proved[key] = self._search(position, must_win)
        return answer

    def best_move(self, position: Position, outcome: Outcome) -> int:
        """A move that secures `outcome`, which this unfinished position is known to reach."""
        urgency, cells = urgent_moves(position)
        if urgency == "won":
            return lowest(cells)
        if outcome == "loss":
            return next(_best_first(position, cells))
        cell = self._move_achieving(position, cells, must_win=outcome == "win")
        assert cell is not None, "no move keeps the value that was proved"
        return cell

    def _search(self, position: Position, must_win: bool) -> bool:
        if position.is_lost():
            return False
        urgency, cells = urgent_moves(position)
        if urgency in ("won", "lost"):
            return urgency == "won"
        attacking_streaks = position.mine if must_win else position.theirs
        if cannot_win(position.grid, attacking_streaks, position.free, to_move=must_win):
            return not must_win  # a full board ends here too, having no live streaks
        return self._move_achieving(position, cells, must_win) is not None

    def _move_achieving(self, position: Position, cells: int, must_win: bool) -> int | None:
        grid, turn = position.grid, position.turn
        if position.free.bit_count() > ROOMY:
            threat = self.threats.winning_move(position, MOST_THREES) if must_win else None
            if threat is not None:
                return threat
            danger = max(potential(grid, position.mine), potential(grid, position.theirs))
            if danger <= _ZONE_POTENTIAL << grid.game.k:
                if not must_win:
                    found = self.zones.reply(position, position.cells_of(turn))
                    return found[0] if found else None
                if self.zones.cover(position, position.cells_of(1 - turn)):
                    return None
        for cell in _best_first(position, cells):
            if not self.achieves(position.after(cell), not must_win):
                return cell
        return None


def _best_first(position: Position, cells: int) -> Iterator[int]:
    hottest = hottest_first(position.grid, cells, position.mine, position.theirs)
    return undominated(position, hottest)
