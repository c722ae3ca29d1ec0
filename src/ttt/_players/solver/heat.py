"""How much each cell matters: the summed weights of the live streaks through it.

The heat of all cells is one integer, 32 bits a cell, so a streak is added to all its cells at once:

    cell 3   cell 2   cell 1   cell 0
         0 |      4 |      4 |      4      a streak of weight 4 through cells 0, 1 and 2
"""

from functools import lru_cache
from struct import Struct

from ttt._players.solver.grid import Grid, lowest, members

_HORIZON = 6  # streaks that need this many marks or more weigh 1, so that no cell overflows


class HeatScale:
    """Weighs a streak `growth` times as much for each mark that it gains."""

    def __init__(self, grid: Grid, growth: int) -> None:
        k = grid.game.k
        self.weights = [growth ** max(0, min(k, _HORIZON) - needed) for needed in range(k + 1)]
        spreads = [sum(1 << (32 * cell) for cell in streak) for streak in grid.streaks]
        self._heat_of_streak = [weight * spread for weight in self.weights for spread in spreads]
        self._layout = Struct(f"<{grid.game.cells}I")

    def heat(self, streaks: int) -> int:
        total, heat_of_streak = 0, self._heat_of_streak
        while streaks:
            streak = streaks.bit_length() - 1
            streaks ^= 1 << streak
            total += heat_of_streak[streak]
        return total

    def at(self, heat: int, cell: int) -> int:
        return (heat >> (32 * cell)) & 0xFFFF_FFFF

    def by_cell(self, heat: int) -> tuple[int, ...]:
        return self._layout.unpack(heat.to_bytes(self._layout.size, "little"))


heat_scale = lru_cache(maxsize=16)(HeatScale)


def hottest_first(grid: Grid, cells: int, streaks: int, others: int, bias: int = 1) -> list[int]:
    if cells.bit_count() == 1:
        return [lowest(cells)]
    scale = heat_scale(grid, 2)
    heat = scale.by_cell(bias * scale.heat(streaks) + scale.heat(others))
    return sorted(members(cells), key=heat.__getitem__, reverse=True)
