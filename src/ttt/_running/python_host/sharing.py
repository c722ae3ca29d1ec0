"""Two names may stand for the same data: a board, and its rows or a NumPy view of it."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

_DEEPEST = 3
_MOST_ITEMS = 100


def names_holding(parts: set[int], variables: Mapping[str, Any]) -> list[str]:
    if not parts:
        return []
    own = {name: value for name, value in variables.items() if not name.startswith("__")}
    return [name for name, value in own.items() if parts & changeable_parts(value)]


def changeable_parts(value: Any, depth: int = _DEEPEST) -> set[int]:
    """By their ids."""
    if type(value).__name__ == "ndarray":
        return {id(value if value.base is None else value.base)}
    if depth == 0 or type(value) not in (list, tuple, dict, set):
        return set()
    parts = set() if type(value) is tuple else {id(value)}
    for item in islice(value.values() if type(value) is dict else value, _MOST_ITEMS):
        parts |= changeable_parts(item, depth - 1)
    return parts
