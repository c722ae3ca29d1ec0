"""Lets a tainted value pass through `int()`, `len()`, an f-string and the like.

Python insists on a real value from those, which would count as a use and end the proof. So
`rewriting.py` sends each such call in the engine's own files through `_convert`.
"""

import builtins
import datetime
import json
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from ttt._subjects.runtimes.python.chance.taint import (
    is_tainted,
    plain,
    source_of_taint,
    taint,
    unwrapped,
)

CONVERT = "_ttt_convert_"
IS_TAINTING = "_ttt_is_tainting_"
_OF_NUMBERS: tuple[Any, ...] = (int, float, len, min, max, sum)
_OF_CONTAINERS: tuple[Any, ...] = (json.dumps, datetime.timedelta, operator.mod)
_METHODS = ("format", "fromtimestamp")  # of a string, and of the class `datetime`
# A name says only where to look. What is trusted is the function that it turns out to stand for.
NAMES = {*_METHODS, *(function.__name__ for function in _OF_NUMBERS + _OF_CONTAINERS)}
_OF_NUMBERS_BY_ID = set(map(id, _OF_NUMBERS))


def _convert(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    if id(function) in _OF_NUMBERS_BY_ID:  # these are called so often that the test must be quick
        needs_help = "key" not in kwargs and any(map(is_tainted, args))
    elif function is type:
        return type(unwrapped(*args))
    else:
        owner = getattr(function, "__self__", None)
        is_method = type(owner) is str or owner is datetime.datetime
        needs_help = is_method or any(function is each for each in _OF_CONTAINERS)
    if needs_help and (source := source_of_taint((args, kwargs))):
        return taint(function(*plain(args), **plain(kwargs)), source)
    return function(*args, **kwargs)


# Until there is something to taint, the call is passed on at almost no cost. The hook is changed in
# place, since `int(time.time())` has fetched it before the clock is first read.
_hook = partial(operator.call)


def start_tainting() -> None:
    _hook.__setstate__((_convert, (), {}, None))  # type: ignore[attr-defined]
    vars(builtins)[IS_TAINTING] = True


def install() -> None:
    vars(builtins).update({CONVERT: _hook, IS_TAINTING: False})
