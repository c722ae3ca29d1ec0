"""The estimate of an unfinished position: my live streaks' weights less the opponent's."""

from typing import NamedTuple

from ttt._players.solver.heat import HeatScale, heat_scale
from ttt._players.solver.position import Position

WIN = 10**9  # more than any estimate
_GROWTH = 4


class Evaluation(NamedTuple):
    """Kept up to date move by move, from just the streaks that cross the cell played."""

    scale: HeatScale
    score: int
    my_heat: int
    their_heat: int

    def gains(self) -> tuple[int, ...]:
        """About what each cell would add to the score: my streaks there grow, and theirs die."""
        return self.scale.by_cell((_GROWTH - 1) * self.my_heat + self.their_heat)

    def after(self, position: Position, cell: int) -> "Evaluation":
        scale, grid = self.scale, position.grid
        advanced = position.mine & grid.through[cell]
        grown = scale.heat(advanced >> grid.row_length) - scale.heat(advanced)
        killed = scale.heat(position.theirs & grid.through[cell])
        score = self.score + scale.at(grown + killed, cell)
        return Evaluation(scale, -score, self.their_heat - killed, self.my_heat + grown)


def evaluate(position: Position) -> Evaluation:
    scale = heat_scale(position.grid, _GROWTH)
    score = sum(
        weight * ((position.mine & row).bit_count() - (position.theirs & row).bit_count())
        for weight, row in zip(scale.weights, position.grid.needing, strict=False)
    )
    return Evaluation(scale, score, scale.heat(position.mine), scale.heat(position.theirs))
