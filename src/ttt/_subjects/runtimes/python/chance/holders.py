"""Whatever holds values, such as a module, an object, a closure or a list, seen in one way."""

import operator
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import FunctionType, MemberDescriptorType
from typing import Any


class Holder:
    """A container, and the shallow copy that `read` made of it."""

    def __init__(self, thing: Any, read: Callable[[], Any]) -> None:
        self._thing, self._read = thing, read
        self._copy = read()

    def values(self) -> list[Any]:
        """As they were when the copy was made."""
        if isinstance(self._copy, dict):
            return list(self._copy.values())
        return self._copy if isinstance(self._copy, list) else []

    def has_changed(self) -> bool:
        try:
            return bool(self._read() != self._copy)
        except Exception:  # a new value that refuses to be compared with the old
            return True

    def restore(self) -> None:
        if isinstance(self._copy, list):
            self._thing[:] = self._copy
        elif isinstance(self._copy, dict | set):
            self._thing.clear()
            self._thing.update(self._copy)


class _Variables(Holder):
    """A dict of names. Those that are Python's own are left alone."""

    _put: Any = operator.setitem
    _remove: Any = operator.delitem

    def values(self) -> list[Any]:
        return [value for name, value in self._copy.items() if not _is_pythons_own(name)]

    def restore(self) -> None:
        now = self._read()
        for name in self._copy | now:
            is_same = name in now and name in self._copy and now[name] is self._copy[name]
            if is_same or _is_pythons_own(name):
                continue
            if name in self._copy:
                self._put(self._thing, name, self._copy[name])
            else:
                self._remove(self._thing, name)


class _Attributes(_Variables):
    """Those of a class, of slots or of a closure's cell, which are in no dict that can be set."""

    _put, _remove = setattr, delattr


def _is_pythons_own(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def of_container(value: Any) -> Holder:
    if isinstance(value, dict) and "__builtins__" in value:
        return _Variables(value, partial(dict, value))
    for kind in (dict, list, set):
        if isinstance(value, kind):
            return Holder(value, partial(kind, value))
    is_a_sequence = isinstance(value, deque | bytearray)
    return Holder(value, partial(tuple, value) if is_a_sequence else value.tobytes)


def of_attributes(value: Any) -> Iterator[Holder]:
    if issubclass(type(value), type):
        yield _Attributes(value, partial(dict, vars(value)))
    elif type(getattr(value, "__dict__", None)) is dict:
        yield _Variables(vars(value), partial(dict, vars(value)))
    slots = [
        key
        for base in type(value).__mro__
        for key, member in vars(base).items()
        if "__slots__" in vars(base) and type(member) is MemberDescriptorType
    ]
    if slots:
        yield _Attributes(value, partial(_those_set, value, slots))
    if type(value) is FunctionType:
        for cell in value.__closure__ or ():
            yield _Attributes(cell, partial(_those_set, cell, ["cell_contents"]))


def _those_set(thing: Any, names: list[str]) -> dict[str, Any]:
    found = {}
    for name in names:
        with suppress(AttributeError, ValueError):  # a slot or a cell that has no value yet
            found[name] = getattr(thing, name)
    return found
