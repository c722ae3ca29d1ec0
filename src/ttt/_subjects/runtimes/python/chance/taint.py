"""Tracks a time just far enough to see that it is only printed.

A `Tainted` acts as its value does, and whatever is worked out from it is tainted too. So it can be
added up, stored and printed. Any other use, such as a comparison, rules out a proof.
"""

import math
import operator
from collections.abc import Callable
from types import BuiltinMethodType
from typing import Any

from ttt._subjects.runtimes.python.chance import origins
from ttt._subjects.runtimes.python.chance.watcher import watcher

_ARITHMETIC = "add sub mul truediv floordiv mod pow and or xor lshift rshift"


class Tainted:
    """Not a subclass of its value's type, or C code could read it without being seen."""

    _value: Any
    _source: str

    def __init__(self, value: Any, source: str) -> None:
        vars(self).update(_value=value, _source=source)
        watcher.last_taint = source

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return type(self._value)

    def __getattr__(self, name: str) -> Any:
        try:
            found = getattr(self._value, name)
        except AttributeError:
            if origins.is_own(origins.caller().f_code.co_filename):
                watcher.note_source(self._source)  # `hasattr` catches this where ttt cannot see
            raise
        return taint(found, self._source)

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return operator.floordiv(self, other), operator.mod(self, other)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if type(self._value) is not BuiltinMethodType:
            return used(self)(*args, **kwargs)  # code in Python may do anything with it
        source = source_of_taint((self, args, kwargs)) or self._source
        return taint(self._value(*plain(args), **plain(kwargs)), source)


class TaintedText(Tainted, str):
    """Text that shows a tainted value. It is a real string, so that it can be written out."""

    def __new__(cls, value: str, source: str) -> "TaintedText":
        text = str.__new__(cls, value)
        Tainted.__init__(text, value, source)
        return text

    def __init__(self, *_: Any) -> None:
        """Does nothing, because `str(text)` calls it a second time, with other arguments."""


def taint(value: Any, source: str) -> Any:
    """A yes or no, and whether there is a value at all, are decisions: to make one is a use."""
    value = unwrapped(value)
    tainted = TaintedText(value, source) if type(value) is str else Tainted(value, source)
    return used(tainted) if value is None or type(value) is bool else tainted


def is_tainted(value: Any) -> bool:
    return type(value) is Tainted or type(value) is TaintedText


def source_of_taint(value: Any) -> str:
    """Looks inside lists, tuples and dicts too."""
    if is_tainted(value):
        return value._source  # type: ignore[no-any-return]
    if type(value) is dict:
        return source_of_taint(list(value.values()))
    if type(value) in (list, tuple):
        return next(filter(None, map(source_of_taint, value)), "")
    return ""


def unwrapped(value: Any) -> Any:
    return value._value if is_tainted(value) else value


def plain(value: Any) -> Any:
    """The same value with nothing in it tainted."""
    value = unwrapped(value)
    if not source_of_taint(value):
        return value
    if type(value) is dict:
        return {key: plain(item) for key, item in value.items()}
    return type(value)(map(plain, value))


def used(value: Any) -> Any:
    """The plain value, for a use that the taint cannot pass through."""
    if type(value) is not Tainted and type(value) is not TaintedText:
        return value  # a search may come here millions of times
    if not origins.only_displays(origins.caller()):
        watcher.note_source(value._source)
    return value._value


def may_have_caused(error: BaseException) -> bool:
    """Whether this may be how code in C refuses a tainted value."""
    if not watcher.last_taint:
        return False
    return isinstance(error, TypeError) or Tainted.__name__ in str(error)


def _passing_on(operation: Callable[..., Any]) -> Callable[..., Any]:
    def method(self: Tainted, *others: Any) -> Any:
        return taint(operation(self._value, *map(unwrapped, others)), self._source)

    return method


def swapped(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda right, left: operation(left, right)


def _using(operation: Callable[[Any], Any]) -> Callable[..., Any]:
    return lambda self: operation(used(self))


def _define_operations() -> None:
    passing_on: list[Any] = [abs, round, next, repr, str, format, math.floor, math.ceil, math.trunc]
    for name in "neg pos invert lt le gt ge eq ne getitem contains".split():  # noqa: SIM905
        passing_on.append(getattr(operator, name))
    for operation in passing_on:
        setattr(Tainted, f"__{operation.__name__}__", _passing_on(operation))
    for name in _ARITHMETIC.split():
        operation = getattr(operator, f"__{name}__")
        setattr(Tainted, f"__{name}__", _passing_on(operation))
        setattr(Tainted, f"__r{name}__", _passing_on(swapped(operation)))
        setattr(Tainted, f"__i{name}__", _passing_on(getattr(operator, f"__i{name}__")))
    # Python insists on a real value from each of these, so each is a use.
    for operation in (bool, int, float, operator.index, hash, len, iter, reversed):
        setattr(Tainted, f"__{operation.__name__}__", _using(operation))
    for name in dir(str):
        if not name.startswith("_"):
            setattr(TaintedText, name, property(operator.methodcaller("__getattr__", name)))


_define_operations()
