"""The walk's rules, on packed boards: whole numbers with two bits for each cell.

The low bit of a cell is X's and the high bit is O's, so `X . O` is `01 00 10`. A set of cells is
a number too, with one player's bit set for each cell in it.
"""

from collections.abc import Iterator
from functools import lru_cache

from ttt._model.game import Game

_CACHE_SIZE = 131_072  # millions of positions share far fewer sets of cells


class Rules:
    """The rules as one player sees them. Every set of cells here is in that player's bits."""

    def __init__(self, game: Game, mark: str) -> None:
        self._shift = "XO".index(mark)
        self.bits = [4**place << self._shift for place in reversed(range(game.cells))]  # by cell
        self.everywhere = sum(self.bits)
        self.streaks = {sum(self.bits[cell] for cell in cells) for cells in _streaks(game)}
        self.winning_cells = lru_cache(_CACHE_SIZE)(self._winning_cells)
        self.each_bit = lru_cache(_CACHE_SIZE)(self._each_bit)

    def free(self, position: int) -> int:
        taken = position | position >> 1  # the low bit of a cell now says whether it has a mark
        return self.everywhere & ~(taken << self._shift)

    def _winning_cells(self, held: int) -> int:
        """The cells, free or not, that would complete a streak for a player who holds these."""
        found = 0
        for streak in self.streaks:
            missing = streak & ~held
            if missing.bit_count() == 1:
                found |= missing
        return found

    def _each_bit(self, cells: int) -> list[int]:
        return [bit for bit in self.bits if bit & cells]


def _streaks(game: Game) -> Iterator[list[int]]:
    """Every k cells in a row."""
    grid = {divmod(cell, game.width): cell for cell in range(game.cells)}
    for row, column in grid:
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
            points = [(row + down * step, column + right * step) for step in range(game.k)]
            if points[-1] in grid:
                yield [grid[point] for point in points]
