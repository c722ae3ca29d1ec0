"""The tables of one game, built once: which streaks cross which cells, and the symmetries.

A set of cells is an integer with one bit a cell. A player's live streaks, those without an
enemy mark, are one integer too. It has a row of bits for each number of marks still needed:

    needs 3     needs 2     needs 1     complete
    0 1 0 0 1 | 1 0 0 0 0 | 0 0 1 0 0 | 0 0 0 0 0      streaks 4 to 0 in each row; 1 is dead
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, count

from ttt import engine
from ttt._model.game import Game

_DIGITS_AS_FLAGS = bytes.maketrans(b"01", b"\0\1")


def members(bits: int) -> Iterator[int]:
    """The places of the set bits, lowest first. Quick for dense sets, such as free cells."""
    lowest_first = f"{bits:b}"[::-1]
    is_set = lowest_first.encode().translate(_DIGITS_AS_FLAGS)
    return compress(count(), is_set)


def lowest(bits: int) -> int:
    #  bits  0 1 1 0 0
    # -bits  1 0 1 0 0     only the lowest set bit is in both
    return (bits & -bits).bit_length() - 1


class Grid:
    """What does not change during a game."""

    def __init__(self, game: Game) -> None:
        self.game = game
        cells = range(game.cells)
        self.streaks = sorted({tuple(cells[streak]) for streak in engine.streaks(game)})
        self.row_length = len(self.streaks)
        rows = range(game.k + 1)
        whole_row = (1 << self.row_length) - 1
        # Tactics ask about streaks that need up to three marks, even where k is smaller.
        self.needing = [whole_row << marks * self.row_length for marks in range(game.k + 4)]
        self.cells_of = [sum(1 << cell for cell in streak) for streak in self.streaks] * len(rows)
        in_every_row = sum(1 << marks * self.row_length for marks in rows)
        self.through = [0] * game.cells
        for number, streak in enumerate(self.streaks):
            for cell in streak:
                self.through[cell] |= in_every_row << number
        self.mirrors = list(zip(*_mirror_images(game), strict=True))  # where each sends each cell
        # stamps[player][cell]: what that mark adds to each mirror image, at two bits a cell.
        self.stamps = [
            [tuple(mark << 2 * image for image in images) for images in _mirror_images(game)]
            for mark in (1, 2)
        ]

    def cells_in(self, streaks: int) -> int:
        """Every cell, free or not, of these streaks."""
        cells, cells_of = 0, self.cells_of
        while streaks:
            streak = streaks.bit_length() - 1
            streaks ^= 1 << streak
            cells |= cells_of[streak]
        return cells


def _mirror_images(game: Game) -> Iterator[list[int]]:
    """Where each cell goes under each symmetry of the board, the identity first."""
    width, height = game.width, game.height
    for cell in range(game.cells):
        row, column = divmod(cell, width)
        places = [(r, c) for r in (row, height - 1 - row) for c in (column, width - 1 - column)]
        if width == height:
            places += [(c, r) for r, c in places]
        yield [r * width + c for r, c in places]


grid_of = lru_cache(maxsize=16)(Grid)
