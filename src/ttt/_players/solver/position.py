"""A position as the player to move sees it. `grid` explains the sets of streaks and cells."""

from dataclasses import dataclass
from operator import add

from ttt._model.game import Game
from ttt._model.strategy import unpack
from ttt._players.solver.grid import Grid, grid_of


@dataclass(eq=False, slots=True)
class Position:
    """Never changed once made, so a search has nothing to undo."""

    grid: Grid
    mine: int  # live streaks
    theirs: int
    free: int
    turn: int  # 0 for X, 1 for O
    images: tuple[int, ...]  # the board under each symmetry; the least names them all

    def after(self, cell: int) -> "Position":
        grid = self.grid
        through = grid.through[cell]
        # My streaks through the cell drop a row, and theirs die.
        #   needs 2   needs 1          needs 2   needs 1
        #   1 0 1   | 0 0 0      ->    1 0 0   | 0 0 1
        advanced = self.mine & through
        return Position(
            grid,
            self.theirs & ~through,
            (self.mine ^ advanced) | (advanced >> grid.row_length),
            self.free ^ (1 << cell),
            1 - self.turn,
            tuple(map(add, self.images, grid.stamps[self.turn][cell])),
        )

    def board(self) -> str:
        return unpack(self.images[0], self.grid.game.cells)[::-1]  # an image holds cell 0 lowest

    def cells_of(self, turn: int) -> int:
        return sum(1 << cell for cell, mark in enumerate(self.board()) if mark == "XO"[turn])

    def is_lost(self) -> bool:
        """Whether the last move completed a streak."""
        return bool(self.theirs & self.grid.needing[0])

    def is_over(self) -> bool:
        return not self.free or self.is_lost()


def position_of(board: str, game: Game) -> Position:
    grid = grid_of(game)
    streaks = [grid.needing[game.k]] * 2
    free = 0
    stamps = [(0,) * len(grid.stamps[0][0])]
    for cell, mark in enumerate(board):
        if mark == ".":
            free |= 1 << cell
            continue
        player = "XO".index(mark)
        advanced = streaks[player] & grid.through[cell]
        streaks[player] = (streaks[player] ^ advanced) | (advanced >> grid.row_length)
        streaks[1 - player] &= ~grid.through[cell]
        stamps.append(grid.stamps[player][cell])
    turn = (game.cells - free.bit_count()) % 2
    images = tuple(map(sum, zip(*stamps, strict=True)))
    return Position(grid, streaks[turn], streaks[1 - turn], free, turn, images)
