"""How much each cell matters: the summed weights of the live lines through it.

The heat of all cells is one integer, 32 bits a cell, so a line is added to all its cells at once:

    cell 3   cell 2   cell 1   cell 0
         0 |      4 |      4 |      4      a line of weight 4 through cells 0, 1 and 2
"""

from functools import lru_cache
from struct import Struct

from ttt._players.solver.grid import Grid

_HORIZON = 6  # lines that need this many marks or more all weigh 1, so that no cell overflows


class HeatScale:
    """Weighs a line `growth` times as much for each mark that it gains."""

    def __init__(self, grid: Grid, growth: int) -> None:
        k = grid.game.k
        self.weights = [growth ** max(0, min(k, _HORIZON) - needed) for needed in range(k + 1)]
        spreads = [sum(1 << 32 * cell for cell in line) for line in grid.lines]
        self._heat_of_line = [weight * spread for weight in self.weights for spread in spreads]
        self._layout = Struct(f"<{grid.game.cells}I")

    def heat(self, lines: int) -> int:
        total, heat_of_line = 0, self._heat_of_line
        while lines:
            line = lines.bit_length() - 1
            lines ^= 1 << line
            total += heat_of_line[line]
        return total

    def at(self, heat: int, cell: int) -> int:
        return heat >> 32 * cell & 0xFFFF_FFFF

    def by_cell(self, heat: int) -> tuple[int, ...]:
        return self._layout.unpack(heat.to_bytes(self._layout.size, "little"))


heat_scale = lru_cache(maxsize=16)(HeatScale)
