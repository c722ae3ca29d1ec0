"""Python values to JSON and back, for talk with a parent that also talks to JavaScript."""

import operator
from itertools import islice
from typing import Any

from ttt._players.simple import EvenChoice

_MAX_ITEMS, _MAX_DEPTH, _MAX_TEXT = 256, 4, 300


def encode(value: Any, depth: int = _MAX_DEPTH) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, float):
        return float(value)  # which also settles a draw
    if isinstance(value, str):
        return value[:_MAX_TEXT]
    if isinstance(value, int):
        return operator.index(value) if abs(value) < 2**63 else {"repr": "a huge number"}
    if depth and (parts := _parts(value, depth - 1)) is not None:
        return parts
    return {"repr": object.__repr__(value).split(" at ")[0] + ">"}


def _parts(value: Any, depth: int) -> Any:
    def each(items: Any) -> list[Any]:
        return [encode(item, depth) for item in islice(items, _MAX_ITEMS)]

    if type(value).__module__.startswith("numpy") and getattr(value, "size", 1e9) <= _MAX_ITEMS:
        return encode(value.tolist(), depth + 1)
    if isinstance(value, set | frozenset):
        return {"set": each(value), "even": isinstance(value, EvenChoice)}
    if isinstance(value, list | tuple):
        return each(value)
    if not isinstance(value, dict):
        slots = getattr(type(value), "__slots__", ())
        value = getattr(value, "__dict__", None) or {n: getattr(value, n, None) for n in slots}
        if not value:
            return None
    return {"dict": [each(pair) for pair in islice(value.items(), _MAX_ITEMS)]}


def decode(value: Any, known: dict[str, Any]) -> Any:
    match value:
        case list():
            return [decode(item, known) for item in value]
        case {"tuple": items}:
            return tuple(decode(items, known))
        case {"dict": pairs}:
            return dict(decode(pairs, known))
        case {"array": items}:
            return __import__("numpy").array(items)
        case {"float": text}:
            return float(text)
        case {"json": anything}:
            return anything
        case {"known": name}:
            return known[name]
    return value
