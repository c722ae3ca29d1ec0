"""The engine's options: their names, defaults and allowed values."""

from difflib import get_close_matches
from math import inf
from typing import Any, NamedTuple

from ttt._model.errors import BadInput


class Options(NamedTuple):
    """A limit of `inf` is off. One of None is off until the board proves too big to solve."""

    alpha_beta: bool = True
    table: bool = True
    symmetry: bool = True
    forced: bool = True
    ordering: bool = True
    dominance: bool = True
    bounds: bool = True
    fours: bool = True
    threes: bool = True
    near: float | None = None
    best: float | None = None
    depth: float | None = None
    nodes: float = 50_000


LIMITS_WHEN_ON = {"near": 2, "best": 8, "depth": 4, "nodes": Options().nodes}


def read_options(given: dict[str, object]) -> Options:
    values: dict[str, Any] = {}
    for typed_name, value in given.items():
        name = typed_name.replace("-", "_")
        if name not in Options._fields:
            close = get_close_matches(name, Options._fields, n=1)
            hint = f"Did you mean {close[0]}?" if close else f"Use {', '.join(Options._fields)}."
            raise BadInput(f"The search engine has no option {typed_name[:40]!r}. {hint}")
        read = _limit if name in LIMITS_WHEN_ON else _switch
        values[name] = read(name, _as_bool(value))
    return Options(**values)


def _as_bool(value: object) -> object:
    words = {"on": True, "true": True, "off": False, "false": False}
    return words.get(value.lower(), value) if isinstance(value, str) else value


def _switch(name: str, value: object) -> bool:
    if value not in (True, False):
        raise BadInput(f"The option {name} cannot be {value!r:.40}. Use on or off.")
    return bool(value)


def _limit(name: str, value: object) -> float:
    if isinstance(value, bool):
        return LIMITS_WHEN_ON[name] if value else inf
    if not isinstance(value, int | float) or not value >= 1 or value % 1:
        raise BadInput(
            f"The option {name} cannot be {value!r:.40}. Use on, off or a whole number from 1."
        )
    return int(min(value, 10**18))
