"""Python values as JSON, in the forms that `protocol.py` lists."""

import math
import operator
from collections.abc import Callable
from itertools import islice
from typing import Any

from ttt._players.simple import EvenChoice

_MAX_ITEMS = 256
_MAX_DEPTH = 6
_MAX_TEXT = 300


def sendable(text: str) -> str:
    """Half of a surrogate pair, as in an odd file name, cannot be written as UTF-8."""
    return text.encode(errors="backslashreplace").decode()


def encode(value: Any, unwrap: Callable[[Any], Any] | None = None, depth: int = _MAX_DEPTH) -> Any:
    """`unwrap` gives the value to send in the place of a tainted one, or of a tainted part."""
    if type(value) is int and 0 <= value < _MAX_ITEMS:  # by far the most common
        return value
    if unwrap:
        value = unwrap(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return operator.index(value) if abs(value) < 2**63 else {"repr": "a huge number"}
    if isinstance(value, float):
        number = float(value)
        return number if math.isfinite(number) else {"repr": repr(number)}
    if isinstance(value, str):
        return sendable(value[:_MAX_TEXT])
    if (
        type(value).__module__.startswith("numpy")
        and getattr(value, "size", math.inf) <= _MAX_ITEMS
    ):
        return encode(value.tolist(), unwrap, depth)
    parts = _parts(value, lambda part: encode(part, unwrap, depth - 1)) if depth else None
    if parts is None:
        return {"repr": f"<{type(value).__module__}.{type(value).__qualname__} object>"}
    return parts


def _parts(value: Any, encode_part: Callable[[Any], Any]) -> Any:
    def each(items: Any) -> list[Any]:
        return [encode_part(item) for item in islice(items, _MAX_ITEMS)]

    if isinstance(value, set | frozenset):
        return {"set": each(value), "even": isinstance(value, EvenChoice)}
    if isinstance(value, list | tuple):
        return each(value)
    if not isinstance(value, dict):
        in_slots = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
        value = getattr(value, "__dict__", None) or in_slots
        if not value:
            return None
    return {"dict": [each(pair) for pair in islice(value.items(), _MAX_ITEMS)]}
