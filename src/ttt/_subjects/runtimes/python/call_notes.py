"""Notes a program's calls of its own functions. `_explaining/watching/notes.py` has the format."""

import builtins
import json
import math
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import cache, wraps
from typing import Any

from ttt._subjects.runtimes.python.chance.origins import is_own

Value = dict[str, Any]
STAND_IN: Value = {"opening": "stand_in"}
_MOST_CALLS, _MOST_PARTS, _DEEPEST = 30, 60, 5


class _Notes:
    def __init__(self, path: str) -> None:
        self._path = path
        self._counts: Counter[int] = Counter()
        self._open: set[int] = set()
        self._is_searching = False  # some function has called itself
        self._ask = input
        vars(builtins)["input"] = self._input

    def _input(self, *prompt: object) -> str:
        """A game whose turns call each other is no search."""
        self._open.clear()
        self._is_searching = False
        return self._ask(*prompt)

    def noting(self, number: int, function: Any) -> Callable[..., Any]:
        @wraps(function)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            if self._is_searching or self._counts[number] == _MOST_CALLS:
                return function(*args, **kwargs)
            if number not in self._open:
                return self._call(number, function, args, kwargs)
            self._is_searching = True
            try:
                return function(*args, **kwargs)
            finally:
                self._is_searching = False

        return wrapper

    def _call(self, number: int, function: Any, args: Any, kwargs: Any) -> Any:
        self._counts[number] += 1
        which = {"function": number, "count": self._counts[number]}
        self._write(which | _state(function, args, kwargs))
        self._open.add(number)
        try:
            result = function(*args, **kwargs)
        finally:
            self._open.discard(number)
        self._write(which | _state(function, args, kwargs) | {"result": _described(result)})
        return result

    def _write(self, note: Value) -> None:
        with open(self._path, "a", encoding="ascii") as file:
            print(json.dumps(note), file=file)


_notes_at = cache(_Notes)


def noted(number: int, path: str) -> Callable[[Any], Any]:
    """A decorator. It does nothing unless ttt has made the file for the notes."""
    return lambda plain: _notes_at(path).noting(number, plain) if os.path.exists(path) else plain


def _state(function: Any, args: Any, kwargs: Mapping[str, Any]) -> Value:
    owner: Value = {"opening": _name_of(function).rpartition(".")[0]}
    if "." in function.__qualname__ and args and hasattr(args[0], function.__name__):
        owner, args = _described(args[0]), args[1:]
    labelled = [*(("", each) for each in args), *((f"{k}=", v) for k, v in kwargs.items())]
    variables = [
        [_module_named(module), f".{name}", _described(value)]
        for module in filter(_is_its_own, list(sys.modules))
        for name, value in list(vars(sys.modules[module]).items())
        if not name.startswith("__")
    ]
    return {
        "owner": owner,
        "arguments": [[label, "", _described(value)] for label, value in labelled],
        "variables": [each for each in variables if each[2] is not STAND_IN],
    }


@cache
def _is_its_own(module: str) -> bool:
    file = getattr(sys.modules.get(module), "__dict__", {}).get("__file__")
    return isinstance(file, str) and is_own(file) and module != "__mp_main__"


def _module_named(name: str) -> str:
    return "engine" if name == "__main__" else f"modules[{name!r}]"


def _name_of(code: Any) -> str:
    return f"{_module_named(code.__module__)}.{code.__qualname__}"


def _described(value: Any, around: tuple[int, ...] = ()) -> Value:
    if _is_numpy(value) and value.ndim == 0:
        value = value.item()
    shape = _shape_of(value)
    if shape is None:
        return _plain(value)
    if id(value) in around or len(around) > _DEEPEST:
        return STAND_IN
    opening, parts, closing = shape
    is_cut, inside = len(parts) > _MOST_PARTS, (*around, id(value))
    kept = [] if is_cut else [[*names, _described(part, inside)] for *names, part in parts]
    found = {"opening": opening, "parts": kept, "closing": closing}
    return found | {"identity": id(value), "is_cut": is_cut}


def _is_numpy(value: Any) -> bool:
    return type(value).__module__ == "numpy" and hasattr(value, "ndim")


def _plain(value: Any) -> Value:
    kind = type(value)
    if isinstance(value, Enum) and _is_its_own(kind.__module__):
        return {"opening": f"{_name_of(kind)}.{value.name}"}
    if kind is float and not math.isfinite(value):
        return {"opening": f"float('{value}')"}
    return (
        {"opening": repr(value)} if value is None or kind in (bool, int, float, str) else STAND_IN
    )


def _shape_of(value: Any) -> tuple[str, list[tuple[str, str, Any]], str] | None:
    """Its parts, between the code that opens it and the code that closes it."""
    kind, is_own_class = type(value), _is_its_own(type(value).__module__)

    def items(row: Iterable[Any]) -> list[tuple[str, str, Any]]:
        return [("", f"[{place}]", item) for place, item in enumerate(row)]

    if _is_numpy(value):
        return "modules['numpy'].array([", items(value.tolist()), "])"
    if kind is str and len(value) in (9, 10):
        return "''.join([", items(value), "])"
    if kind is list:
        return "[", items(value), "]"
    if kind in (tuple, set, frozenset):
        return f"{kind.__name__}([", items(value), "])"
    if kind is dict:
        return "{", [(f"{key!r}: ", f"[{key!r}]", part) for key, part in value.items()], "}"
    if is_own_class and isinstance(value, tuple):
        return f"{_name_of(kind)}(", items(value), ")"
    if is_own_class and hasattr(value, "__dict__") and not isinstance(value, Enum):
        attributes = [(f"{name}=", f".{name}", part) for name, part in vars(value).items()]
        return f"made({_name_of(kind)}, ", attributes, ")"
    return None
