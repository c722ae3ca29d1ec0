"""Whatever holds values, such as a module, an object, a closure or a list, seen in one way."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from types import CellType, FunctionType, MemberDescriptorType
from typing import Any, Literal

MISSING = object()  # the value of a variable or an entry that does not exist
PLAIN_TYPES = {int, float, bool, str, bytes, complex, range, type(None)}
Kind = Literal["variables", "dict", "list", "set", "whole"]


class Holder:
    def __init__(
        self,
        kind: Kind,
        thing: Any,
        read: Callable[[], Any],
        put: Callable[[Any, Any], None] | None = None,
    ) -> None:
        """`read` makes a shallow copy, and `put` sets one variable."""
        self._kind, self._thing, self._read, self._put = kind, thing, read, put
        self.copy = read()

    def values(self) -> list[Any]:
        """As they were when the copy was made."""
        if self._kind == "variables":
            return [value for name, value in self.copy.items() if not _is_pythons_own(name)]
        if self._kind == "dict":
            return list(self.copy.values())
        return self.copy if self._kind == "list" else []

    def has_changed(self) -> bool:
        try:
            return bool(self._read() != self.copy)
        except Exception:  # a new value that refuses to be compared with the old
            return True

    def restore(self) -> None:
        if self._put:
            now = self._read()
            for name in self.copy | now:
                before = self.copy.get(name, MISSING)
                if before is not now.get(name, MISSING) and not _is_pythons_own(name):
                    self._put(name, before)
        elif self._kind == "list":
            self._thing[:] = self.copy
        elif self._kind != "whole":
            self._thing.clear()
            self._thing.update(self.copy)


def _is_pythons_own(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def of_container(value: Any) -> Holder:
    if isinstance(value, dict) and "__builtins__" in value:
        return _of_names(value, partial(_set_variable, value))
    for kind in (dict, list, set):
        if isinstance(value, kind):
            return Holder(kind.__name__, value, partial(kind, value))  # type: ignore[arg-type]
    read = partial(list, value) if isinstance(value, deque | bytearray) else value.tobytes
    return Holder("whole", value, read)


def of_attributes(value: Any) -> Iterator[Holder]:
    if issubclass(type(value), type):
        yield _of_names(vars(value), partial(_set_attribute, value))
    elif type(getattr(value, "__dict__", None)) is dict:
        yield _of_names(vars(value), partial(_set_variable, vars(value)))
    slots = [
        key
        for base in type(value).__mro__
        for key, member in vars(base).items()
        if "__slots__" in vars(base) and type(member) is MemberDescriptorType
    ]
    if slots:
        read = partial(_read_slots, value, slots)
        yield Holder("variables", value, read, partial(_set_attribute, value))


def of_closure(function: FunctionType) -> Iterator[Holder]:
    names, cells = function.__code__.co_freevars, function.__closure__ or ()
    for variable, cell in zip(names, cells, strict=True):
        read = partial(_read_cell, variable, cell)
        yield Holder("variables", cell, read, partial(_set_cell, cell))


def _of_names(names: Mapping[str, Any], put: Callable[[Any, Any], None]) -> Holder:
    return Holder("variables", names, partial(dict, names), put)


def _read_slots(thing: Any, slots: list[str]) -> dict[str, Any]:
    return {key: getattr(thing, key) for key in slots if hasattr(thing, key)}


def _read_cell(variable: str, cell: CellType) -> dict[str, Any]:
    try:
        return {variable: cell.cell_contents}
    except ValueError:  # it has no value yet
        return {}


def _set_cell(cell: CellType, _variable: str, value: Any) -> None:
    if value is not MISSING:
        cell.cell_contents = value


def _set_variable(variables: dict[str, Any], name: str, value: Any) -> None:
    variables[name] = value
    if value is MISSING:
        del variables[name]


def _set_attribute(thing: Any, name: str, value: Any) -> None:
    setattr(thing, name, value)
    if value is MISSING:
        delattr(thing, name)
