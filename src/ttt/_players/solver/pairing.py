"""Seeks disjoint pairs of free cells, with a pair in each streak.

The blocker answers a mark in a pair with the other cell, so no streak is ever completed.
Streaks along one line can share a pair, so they form a group, and each group needs two of the
cells that its streaks have in common. That is a bipartite matching. Where cells run short, a
group is split: it then needs two pairs, but they may lie further out.
"""

from functools import cache, cached_property, lru_cache, reduce

from ttt._players.solver.grid import Grid, members


class _Group:
    def __init__(self, streaks: list[int]) -> None:
        self.streaks = streaks  # the free cells of each, in order along the line
        self.cells = reduce(int.__and__, streaks)

    @cached_property
    def splits(self) -> list[tuple["_Group", "_Group"]]:
        cuts = range(1, len(self.streaks))
        return [(_Group(self.streaks[:cut]), _Group(self.streaks[cut:])) for cut in cuts]

    def halved_to_fit(self) -> list["_Group"]:
        if self.cells.bit_count() > 1 or not self.splits:
            return [self]
        halves = self.splits[len(self.streaks) // 2 - 1]
        return [group for half in halves for group in half.halved_to_fit()]


@cache
def _lines(grid: Grid) -> list[tuple[int, int]]:
    """The streaks and the cells of each row, column and diagonal."""
    by_last_cells: dict[tuple[int, ...], int] = {}
    for streak in grid.streaks:
        own = reduce(int.__and__, (grid.through[cell] for cell in streak))
        by_last_cells[streak[1:]] = by_last_cells.pop(streak[:-1], 0) | own
    return [(streaks, grid.cells_in(streaks)) for streaks in by_last_cells.values()]


@lru_cache(maxsize=1 << 16)
def _groups(grid: Grid, streaks: int, free: int) -> list[_Group]:
    in_order = sorted(grid.cells_of[streak] for streak in members(streaks))
    return _Group([cells & free for cells in in_order]).halved_to_fit()


class _Matching:
    def __init__(self, free: int) -> None:
        self.unused, self.tried = free, 0
        self.owners: dict[int, _Group] = {}  # by a cell's bit

    def add_cell(self, group: _Group) -> bool:
        """Take an unused cell, or one whose owner can find another."""
        if unused := group.cells & self.unused:
            self.unused ^= (cell := unused & -unused)
            self.owners[cell] = group
            return True
        untried = group.cells & ~self.tried
        self.tried |= untried
        while untried:
            untried ^= (cell := untried & -untried)
            if self.owners[cell] is not group and self.add_cell(self.owners[cell]):
                self.owners[cell] = group
                return True
        return False

    def add_pair(self, group: _Group) -> bool:
        for _ in range(2):
            self.tried = 0
            if not self.add_cell(group):
                return False
        return True

    def make_room(self, stuck: _Group) -> list[_Group]:
        """Split a group so that it needs fewer of the tried cells. Returns those to match again."""
        for group in (stuck, *(owner for cell, owner in self.owners.items() if cell & self.tried)):
            for halves in group.splits:
                if sum(min(2, (half.cells & ~self.tried).bit_count()) for half in halves) > 2:
                    for cell in [c for c, owner in self.owners.items() if owner in (group, stuck)]:
                        del self.owners[cell]
                        self.unused |= cell
                    return [*halves] if group is stuck else [*halves, stuck]
        return []


def pairing(grid: Grid, streaks: int, free: int) -> list[int] | None:
    """Each pair as a set of cells. Finding none says nothing."""
    waiting: list[_Group] = []
    for along, cells in _lines(grid):
        if streaks & along:
            waiting += _groups(grid, streaks & along, free & cells)
    matching = _Matching(free)
    while waiting:
        if not matching.add_pair(group := waiting.pop()):
            if not (again := matching.make_room(group)):
                return None
            waiting += again
    pairs: dict[_Group, int] = {}
    for cell, group in matching.owners.items():
        pairs[group] = pairs.get(group, 0) | cell
    return list(pairs.values())
