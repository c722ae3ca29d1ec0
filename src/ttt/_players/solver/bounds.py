"""Two proofs, without search, that a player can never complete a streak."""

from itertools import combinations

from ttt._players.solver.grid import Grid, lowest, members

# Past this potential a pairing is so rare that looking for one costs more than it saves.
_PAIRING_POTENTIAL = 2


def cannot_win(grid: Grid, streaks: int, free: int, *, to_move: bool) -> bool:
    """True if the owner of `streaks` can be stopped. False says nothing."""
    whole = 1 << grid.game.k
    danger = potential(grid, streaks)
    # Erdős and Selfridge: a blocker who moves first can keep a potential below 1 for ever,
    # and a complete streak alone counts 1. The owner's move at most doubles it.
    if danger * (2 if to_move else 1) < whole:
        return True
    return danger <= _PAIRING_POTENTIAL * whole and pairing(grid, streaks, free) is not None


def potential(grid: Grid, streaks: int) -> int:
    """The sum over streaks of 2 ** -(marks needed), scaled by 2 ** k to stay whole."""
    total = 0
    for row in grid.needing[: grid.game.k + 1]:
        total = 2 * total + (streaks & row).bit_count()
    return total


def pairing(grid: Grid, streaks: int, free: int) -> list[tuple[int, int]] | None:
    """Disjoint pairs of free cells, with a pair in each streak, if a greedy choice finds them.

    The blocker answers a mark in a pair with the other cell, so no streak is ever completed.
    """
    too_short = grid.needing[0] | grid.needing[1]
    through = grid.through
    pairs = []
    while streaks:
        if streaks & too_short:
            return None
        tightest = grid.cells_of[lowest(streaks)] & free
        least_harm = None
        for a, b in combinations(members(tightest), 2):
            # Streaks with both cells are dealt with. Streaks with one have a cell fewer to pair.
            both = streaks & through[a] & through[b]
            one = streaks & (through[a] ^ through[b])
            harm = one.bit_count() - 2 * both.bit_count()
            if least_harm is None or harm < least_harm:
                least_harm, pair, covered, shortened = harm, (a, b), both, one
        pairs.append(pair)
        free ^= (1 << pair[0]) | (1 << pair[1])
        untouched = streaks ^ covered ^ shortened
        streaks = untouched | (shortened >> grid.row_length)
    return pairs
