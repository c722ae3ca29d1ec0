"""Recognises the board, and the move, among a program's own values."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ttt import engine
from ttt._explaining.watching.notes import Call, Note, Value

# For each cell, its place in a program's list: row by row, as on a keypad, or column by column.
_ORDERS = ((0, 1, 2, 3, 4, 5, 6, 7, 8), (6, 7, 8, 3, 4, 5, 0, 1, 2), (0, 3, 6, 1, 4, 7, 2, 5, 8))


class Spelling(NamedTuple):
    """How a program writes a board. All its fields hold code."""

    steps: list[str]  # that lead to each cell
    me: str
    other: str
    empty: list[str]  # for each cell


def spelling_of(values: Sequence[Value], boards: Sequence[str], side: str) -> Spelling | None:
    """None unless each of the values holds its board. There may be a spare slot at the start."""
    leaves = [value.leaves() for value in values]
    if len(values[0].parts) not in (3, 9, 10) or len(leaves[0]) not in (9, 10):
        return None
    if any(each.keys() != leaves[0].keys() for each in leaves):
        return None
    for order in _ORDERS:
        steps = [list(leaves[0])[-9:][place] for place in order]
        seen: dict[str | int, set[str]] = defaultdict(set)  # by mark, or by cell while it is free
        for board, codes in zip(boards, leaves, strict=True):
            for cell, mark in enumerate(board):
                seen[cell if mark == "." else "me" if mark == side else "other"].add(
                    codes[steps[cell]]
                )
        if all(len(codes) == 1 for codes in seen.values()):
            me, other = (min(seen.get(mark, [mark])) for mark in ("me", "other"))
            free = {cell: min(seen[cell]) for cell in range(9) if cell in seen}
            if free and me != other and not {me, other} & set(free.values()):
                return Spelling(steps, me, other, [_empty(cell, free, order) for cell in range(9)])
    return None


def _empty(cell: int, free: dict[int, str], order: Sequence[int]) -> str:
    """One that was never seen free is like the others, or has the number that they leave it."""
    known, code = next(iter(free.items()))
    if cell in free or len(set(free.values())) == 1:
        return free.get(cell, code)
    return re.sub(r"\d", lambda digit: str(int(digit[0]) + order[cell] - order[known]), code)


def holds(note: Note, board: str, side: str) -> bool:
    return any(spelling_of([value], [board], side) for value in note.values())


class Naming(NamedTuple):
    """Where a call leaves the name of its move, and what it calls each cell."""

    paths: tuple[str, ...]  # to a number, a key, or a row and a column
    names: list[list[str]]

    def cell_in(self, leaves: dict[str, str]) -> int | None:
        name = [leaves.get(path, "").strip("'\"") for path in self.paths]
        return self.names.index(name) if name in self.names else None


class Placing(NamedTuple):
    """A board among the program's values, on which a call may place its move."""

    variable: str
    spelling: Spelling


def left_by(call: Call) -> dict[str, str]:
    """The plain values that it returned, and then those that it changed, by the code for each."""
    if call.after is None or call.after.result is None:
        return {}
    before, after = _variables_in(call.before), _variables_in(call.after)
    changed = {path for path in after if after[path] != before.get(path)}
    # Of a row and a column, only one may have changed.
    beside = {path for pair in pairwise(after) if changed & set(pair) for path in pair}
    kept = {path: code for path, code in after.items() if path in changed | beside}
    return call.after.result.leaves("result") | kept


def _variables_in(note: Note) -> dict[str, str]:
    found = note.owner.leaves("owner")
    for variable in note.variables:
        found |= variable.value.leaves(variable.label + variable.step)
    return found


def naming_of(calls: Sequence[Call], spelling: Spelling) -> Naming | None:
    """The one that gives most of the program's replies, if that is more than half of them."""
    replies = [(left_by(call), call.reply) for call in calls if call.reply is not None]

    def matches(naming: Naming) -> int:
        return sum(naming.cell_in(leaves) == reply for leaves, reply in replies)

    paths = list(dict.fromkeys(path for leaves, _ in replies for path in leaves))
    best = max(_namings(paths, spelling), key=matches, default=None)
    return best if best and matches(best) > max(2, len(replies) / 2) else None


def _namings(paths: list[str], spelling: Spelling) -> Iterator[Naming]:
    counts = [(order, first) for order in _ORDERS for first in (0, 1)]
    numbers = [[[str(n + first)] for n in order] for order, first in counts]
    pairs = [[[str(n // 3 + first), str(n % 3 + first)] for n in order] for order, first in counts]
    keys = [[step.strip("[]'\"")] for step in spelling.steps]
    for path, following in pairwise([*paths, ""]):
        yield from (Naming((path,), names) for names in (*numbers, keys))
        yield from (Naming((path, following), names) for names in pairs)


def board_after(call: Call) -> str:
    return call.board if call.reply is None else engine.play(call.board, call.reply)
