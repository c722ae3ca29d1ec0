"""Two proofs, without search, that a player can never complete a streak."""

from ttt._players.solver.grid import Grid
from ttt._players.solver.pairing import pairing

# Past this potential a pairing is so rare that looking for one costs more than it saves.
PAIRING_POTENTIAL = 2


def cannot_win(grid: Grid, streaks: int, free: int, *, to_move: bool) -> bool:
    """True if the owner of `streaks` can be stopped. False says nothing."""
    whole = 1 << grid.game.k
    danger = potential(grid, streaks)
    # Erdős and Selfridge: a blocker who moves first can keep a potential below 1 for ever,
    # and a complete streak alone counts 1. The owner's move at most doubles it.
    if danger * (2 if to_move else 1) < whole:
        return True
    return danger <= PAIRING_POTENTIAL * whole and pairing(grid, streaks, free) is not None


def potential(grid: Grid, streaks: int) -> int:
    """The sum over streaks of 2 ** -(marks needed), scaled by 2 ** k to stay whole."""
    total = 0
    for row in grid.needing[: grid.game.k + 1]:
        total = 2 * total + (streaks & row).bit_count()
    return total
