"""Which moves are searched, and in what order."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf

from ttt._model.game import Game
from ttt._players.search.options import Options
from ttt._players.solver.grid import members
from ttt._players.solver.position import Position
from ttt._players.solver.tactics import undominated


def candidates(
    position: Position, cells: int, gains: Sequence[int], options: Options
) -> Iterator[int]:
    """The moves among `cells` that `near` and `dominance` leave: always at least one."""
    if options.near is not None and options.near != inf:
        near_cells = cells & _near_a_mark(position, int(options.near))
        cells = near_cells or cells
    moves = members(cells)
    if options.ordering:
        moves = iter(sorted(moves, key=gains.__getitem__, reverse=True))
    return undominated(position, moves) if options.dominance else moves


def _near_a_mark(position: Position, distance: int) -> int:
    game = position.grid.game
    board, left_edge, right_edge = _edges(game)
    near = board ^ position.free
    if not near:
        centre = (game.height // 2) * game.width + game.width // 2
        return 1 << centre
    for _ in range(min(distance, game.cells)):
        # Spread along the rows, without wrapping round an edge, then up and down.
        #   . . . .      . . . .      # # # .
        #   . # . .  ->  # # # .  ->  # # # .
        #   . . . .      . . . .      # # # .
        near |= (near & ~right_edge) << 1 | (near & ~left_edge) >> 1
        near = (near | near << game.width | near >> game.width) & board
    return near


@lru_cache(maxsize=16)
def _edges(game: Game) -> tuple[int, int, int]:
    left_edge = sum(1 << cell for cell in range(0, game.cells, game.width))
    return (1 << game.cells) - 1, left_edge, left_edge << (game.width - 1)
