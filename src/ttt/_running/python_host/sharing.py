"""Two names may stand for the same data: a board, and its rows or a NumPy view of it."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

_DEEPEST = 3
_MOST_ITEMS = 100


def names_sharing(name: str, variables: Mapping[str, Any]) -> list[str]:
    """The other variables that hold a part of this one, and so change with it."""
    parts = _changeable_parts(variables.get(name))
    if not parts:
        return []
    return [
        other
        for other, value in variables.items()
        if other != name and not other.startswith("__") and parts & _changeable_parts(value)
    ]


def _changeable_parts(value: Any, depth: int = _DEEPEST) -> set[int]:
    """By their ids."""
    if _is_an_array(value):
        return {id(value if value.base is None else value.base)}
    if depth == 0 or type(value) not in (list, tuple, dict, set):
        return set()
    parts = set() if type(value) is tuple else {id(value)}
    for item in islice(value.values() if type(value) is dict else value, _MOST_ITEMS):
        parts |= _changeable_parts(item, depth - 1)
    return parts


def fill(old: Any, new: Any) -> bool:
    """Give `old` the contents of `new`, so that all its names see them. False if it cannot be."""
    if type(old) is not type(new):
        return False
    if type(old) is list:
        has_rows_of_its_own = len(set(map(id, old))) == len(old) == len(new)
        for index, item in enumerate(new if has_rows_of_its_own else ()):
            if fill(old[index], item):
                new[index] = old[index]
        old[:] = new
    elif type(old) is dict:
        entries = dict(new)
        old.clear()
        old.update(entries)
    elif _is_an_array(old) and (old.shape, old.dtype) == (new.shape, new.dtype):
        old[...] = new
    else:
        return False
    return True


def _is_an_array(value: Any) -> bool:
    return type(value).__name__ == "ndarray"
