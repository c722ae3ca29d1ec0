"""Threat-space search: wins in which every move of the attacker is a threat.

In gomoku's words, a four threatens to win and a three threatens a fork. Every defence is tried,
counter-threats too, so a win found here is certain. Finding none says nothing.
"""

from ttt._players.solver.budget import Budget
from ttt._players.solver.grid import lowest, members
from ttt._players.solver.position import Position
from ttt._players.solver.tactics import urgent_moves

# With more free cells than this, a depth-first search gets lost on its way to a short win,
# so threats are tried first. With fewer, they only add nodes.
ROOMY = 36
MOST_THREES = 3


class ThreatSearch:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._wins: dict[int, int] = {}
        self._failed_with: dict[int, int] = {}  # the most threes that were not enough

    def winning_move(self, position: Position, most_threes: int) -> int | None:
        """The first move of a win by any number of fours, and as few threes as will do."""
        for threes in range(most_threes + 1):
            if (cell := self._attack(position, threes)) is not None:
                return cell
        return None

    def _attack(self, position: Position, threes: int) -> int | None:
        key = position.images[0]
        if key in self._wins or self._failed_with.get(key, -1) >= threes:
            return self._wins.get(key)
        self.budget.spend()
        urgency, cells = urgent_moves(position)
        if urgency == "won":
            return lowest(cells)
        if urgency != "lost":
            for cell, threes_left in _threats(position, cells, threes):
                if self.beats_every_defence(position.after(cell), threes_left):
                    self._wins[key] = cell
                    return cell
        self._failed_with[key] = threes
        return None

    def beats_every_defence(self, position: Position, threes: int) -> bool:
        """Whether the player who has just moved has a threat that wins against any reply."""
        self.budget.spend()
        urgency, defences = urgent_moves(position)
        if urgency != "forced":
            return urgency == "lost"
        return all(
            self._attack(position.after(cell), threes) is not None for cell in members(defences)
        )


def _threats(position: Position, cells: int, threes: int) -> list[tuple[int, int]]:
    """The moves among `cells` that may keep the attack going, each with the threes then left."""
    grid, mine = position.grid, position.mine
    if position.theirs & grid.needing[1]:
        return [(lowest(cells), threes)]  # after the block, an earlier three may still stand
    fours = grid.cells_in(mine & grid.needing[2]) & cells
    moves = [(cell, threes) for cell in members(fours)]
    if threes:
        three_short = mine & grid.needing[3]
        crossings = {
            cell: (three_short & grid.through[cell]).bit_count()
            for cell in members(grid.cells_in(three_short) & cells & ~fours)
        }
        best_first = sorted(crossings, key=crossings.__getitem__, reverse=True)
        moves += [(cell, threes - 1) for cell in best_first if crossings[cell] > 1]
    return moves
