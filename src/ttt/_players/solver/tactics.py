"""Sound ways to narrow the choice of move: wins, blocks, forks and dominated cells."""

from collections.abc import Iterable, Iterator
from typing import Literal

from ttt._players.solver.grid import Grid
from ttt._players.solver.position import Position

Urgency = Literal["won", "lost", "forced", "quiet"]


def urgent_moves(position: Position) -> tuple[Urgency, int]:
    """How an unfinished position stands, and the only cells worth trying.

    When it is won, each of the cells wins. When it is lost, they put up some resistance.
    """
    grid, mine, theirs, free = position.grid, position.mine, position.theirs, position.free
    one_short, two_short = grid.needing[1], grid.needing[2]
    if mine & one_short:
        return "won", grid.cells_in(mine & one_short) & free
    if theirs & one_short:
        blocks = grid.cells_in(theirs & one_short) & free
        return ("lost" if blocks.bit_count() > 1 else "forced"), blocks
    if my_forks := _forks(grid, mine & two_short, free):
        return "won", sum(my_forks)
    if their_forks := _forks(grid, theirs & two_short, free):
        defences = free
        for fork, threats in their_forks.items():
            # Taking one of three threatened cells in advance still leaves two.
            defences &= (fork | threats) if threats.bit_count() == 2 else fork
        defences |= grid.cells_in(mine & two_short) & free  # a threat of my own buys a move
        return ("forced", defences) if defences else ("lost", sum(their_forks))
    return "quiet", free


def _forks(grid: Grid, two_short: int, free: int) -> dict[int, int]:
    """Each cell, as a bit, that would threaten to win in several places, with those places."""
    if two_short.bit_count() < 2:
        return {}
    threats: dict[int, int] = {}
    while two_short:
        streak = two_short.bit_length() - 1
        two_short ^= 1 << streak
        pair = grid.cells_of[streak] & free
        first = pair & -pair
        second = pair ^ first
        threats[first] = threats.get(first, 0) | second
        threats[second] = threats.get(second, 0) | first
    return {cell: places for cell, places in threats.items() if places.bit_count() > 1}


def undominated(position: Position, cells: Iterable[int]) -> Iterator[int]:
    """Skip a cell if an earlier one lies on every live streak that it does, for either player.

    Whatever a strategy achieves from the skipped cell, it achieves with the two cells swapped.
    """
    live, through = position.mine | position.theirs, position.grid.through
    missed_by_earlier: list[int] = []
    for cell in cells:
        streaks = live & through[cell]
        for missed in missed_by_earlier:
            if not streaks & missed:
                break
        else:
            missed_by_earlier.append(live ^ streaks)
            yield cell
