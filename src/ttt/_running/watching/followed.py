"""Follows a value that must not steer the engine, such as the time, through all that it does.

A `Followed` acts as the value does, and whatever is worked out from it is followed too. So it can
be added up, stored and printed. The watcher hears of it only when it decides an `if`, or when it
is used in a way that cannot be followed, such as to index a list.
"""

import math
import operator
from collections.abc import Callable
from types import BuiltinMethodType
from typing import Any

from ttt._running.watching import origins
from ttt._running.watching.watcher import Cause, gravest, watcher

# Methods of Python's own containers that give nothing back.
_STORING = ("append", "appendleft", "extend", "insert", "add", "update", "discard")
_EMPTYING = ("clear", "fill")
_ARITHMETIC = "add sub mul truediv floordiv mod pow and or xor lshift rshift"


class Followed:
    """Not a subclass of its value's type, or C code could read it without being seen."""

    _value: Any
    _cause: Cause
    _on_emptied: Callable[[], None] | None

    def __init__(
        self, value: Any, cause: Cause, on_emptied: Callable[[], None] | None = None
    ) -> None:
        """`on_emptied` hears when a container no longer holds anything from before."""
        vars(self).update(_value=value, _cause=cause, _on_emptied=on_emptied)
        watcher.last_followed = cause

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return type(self._value)

    def __bool__(self) -> bool:
        outcome = bool(self._value)
        if origins.only_displays(origins.caller()):
            return outcome
        return watcher.decide(self._cause, outcome)

    def __getattr__(self, name: str) -> Any:
        try:
            found = getattr(self._value, name)
        except AttributeError:
            if origins.is_own(origins.caller().f_code.co_filename):
                watcher.steered(self._cause)  # `hasattr` catches this where ttt cannot see
            raise
        if type(found) is BuiltinMethodType and name in _STORING + _EMPTYING:
            if name in _EMPTYING and self._on_emptied:
                self._on_emptied()
            return found
        return follow(found, self._cause)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._value, name, value)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._value[key] = value
        if self._on_emptied and type(key) is slice and key == slice(None):
            self._on_emptied()

    def __delitem__(self, key: Any) -> None:
        del self._value[key]

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return operator.floordiv(self, other), operator.mod(self, other)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if type(self._value) is not BuiltinMethodType:
            return _used(self)(*args, **kwargs)  # code in Python may do anything with it
        cause = cause_of((self, args, kwargs)) or self._cause
        return follow(self._value(*plain(args), **plain(kwargs)), cause)


class FollowedText(Followed, str):
    """Text that shows a followed value. It is a real string, so that it can be written out."""

    def __new__(cls, value: str, cause: Cause) -> "FollowedText":
        text = str.__new__(cls, value)
        Followed.__init__(text, value, cause)
        return text

    def __init__(self, *_: Any) -> None:
        """Does nothing, because `str(followed)` calls it a second time, with other arguments."""


def follow(value: Any, cause: Cause) -> Any:
    if value is None:  # nothing can stand in for None, so whether it is None may decide things
        watcher.steered(cause)
        return None
    value = unwrapped(value)
    return FollowedText(value, cause) if type(value) is str else Followed(value, cause)


def is_followed(value: Any) -> bool:
    return type(value) is Followed or type(value) is FollowedText


def cause_of(value: Any) -> Cause | None:
    """Looks inside lists, tuples and dicts too."""
    if is_followed(value):
        return value._cause  # type: ignore[no-any-return]
    if type(value) is dict:
        return cause_of(list(value.values()))
    if type(value) in (list, tuple):
        return gravest(map(cause_of, value))
    return None


def unwrapped(value: Any) -> Any:
    while is_followed(value):
        value = value._value
    return value


def plain(value: Any) -> Any:
    """The same value with nothing in it followed."""
    value = unwrapped(value)
    if not cause_of(value):
        return value
    if type(value) is dict:
        return {key: plain(item) for key, item in value.items()}
    return type(value)(map(plain, value))


def _used(followed: Followed) -> Any:
    if not origins.only_displays(origins.caller()):
        watcher.steered(followed._cause)
    return followed._value


def _passing_on(operation: Callable[..., Any]) -> Callable[..., Any]:
    def method(self: Followed, *others: Any) -> Any:
        cause = self._cause
        for other in others:
            if is_followed(other) and other._cause.unset:
                cause = other._cause
        return follow(operation(self._value, *map(unwrapped, others)), cause)

    return method


def _swapped(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda right, left: operation(left, right)


def _using(operation: Callable[[Any], Any]) -> Callable[..., Any]:
    return lambda self: operation(_used(self))


def _define_operations() -> None:
    passing_on: list[Any] = [abs, round, next, repr, str, format, math.floor, math.ceil, math.trunc]
    for name in "neg pos invert lt le gt ge eq ne getitem contains".split():  # noqa: SIM905
        passing_on.append(getattr(operator, name))
    for operation in passing_on:
        setattr(Followed, f"__{operation.__name__}__", _passing_on(operation))
    for name in _ARITHMETIC.split():
        operation = getattr(operator, f"__{name}__")
        setattr(Followed, f"__{name}__", _passing_on(operation))
        setattr(Followed, f"__r{name}__", _passing_on(_swapped(operation)))
        setattr(Followed, f"__i{name}__", _passing_on(getattr(operator, f"__i{name}__")))
    # Python insists on a real value from each of these, so the trail ends there.
    for operation in (int, float, operator.index, hash, len, iter, reversed):
        setattr(Followed, f"__{operation.__name__}__", _using(operation))
    for name in dir(str):
        if not name.startswith("_"):
            setattr(FollowedText, name, property(operator.methodcaller("__getattr__", name)))


_define_operations()
