"""Sees that a file numbers its cells in an order of its own, such as round the rim."""

from collections.abc import Mapping
from itertools import permutations

from ttt import engine
from ttt._running.protocol import Value

_CELLS = range(engine.CLASSIC.cells)
_LINES = {frozenset(_CELLS[streak]) for streak in engine.streaks(engine.CLASSIC)}


def table_in_another_order(data: Mapping[str, Value]) -> str | None:
    """The name of a table of winning lines that is right, but only with the cells renumbered.

    A table with a slip in it is right under no numbering, and is left for the checks to show up.
    """
    tables = {name: lines for name, value in data.items() if (lines := _as_lines(value))}
    if _LINES in tables.values():
        return None
    return next((name for name, lines in tables.items() if _can_be_renumbered(lines)), None)


def _as_lines(value: Value) -> set[frozenset[int]]:
    if not isinstance(value, list) or len(value) != len(_LINES):
        return set()
    if not all(isinstance(line, list) and list(map(type, line)) == [int] * 3 for line in value):
        return set()
    first = min(map(min, value))  # some count from 1
    return {frozenset(cell - first for cell in line) for line in value}


def _can_be_renumbered(lines: set[frozenset[int]]) -> bool:
    if len(lines) != len(_LINES) or set().union(*lines) != set(_CELLS):
        return False
    return any(
        all(frozenset(order[cell] for cell in line) in _LINES for line in lines)
        for order in permutations(_CELLS)
    )
