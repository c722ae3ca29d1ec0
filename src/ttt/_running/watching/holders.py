"""Whatever holds values, such as a module, an object, a closure or a list, seen in one way."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from operator import setitem
from types import CellType, FunctionType, MemberDescriptorType
from typing import Any, Literal

MISSING = object()  # the value of a variable or an entry that does not exist
PLAIN_TYPES = {int, float, bool, str, bytes, complex, range, type(None)}
Kind = Literal["variables", "dict", "list", "set", "whole"]


class _Reading:
    """Compares as whatever a function returns at that moment."""

    def __init__(self, read: Callable[[], Any]) -> None:
        self._read = read

    def __eq__(self, other: object) -> bool:
        return bool(self._read() == other)


class Holder:
    def __init__(
        self,
        name: str,
        kind: Kind,
        thing: Any,
        read: Callable[[], Any],
        put: Callable[[Any, Any], None],
        live: Any = None,
    ) -> None:
        """`read` makes a shallow copy. `live` is a view that is quicker to compare, if any."""
        self.name, self.kind, self.thing = name, kind, thing
        self.read, self.put = read, put
        self.live: Any = _Reading(read) if live is None else live
        self.copy = read()
        self.is_a_modules = kind == "variables" and "__builtins__" in self.copy

    def name_of(self, key: Any) -> str:
        return str(key) if self.kind == "variables" else self.name

    def get(self, key: Any) -> Any:
        values = self.read() if type(self.live) is _Reading else self.live
        if self.kind == "list":
            return values[key] if key < len(values) else MISSING
        return values.get(key, MISSING)

    def items(self) -> list[tuple[Any, Any]]:
        """As they were when the copy was made."""
        if self.kind == "list":
            return list(enumerate(self.copy))
        return list(self.copy.items()) if self.kind in ("variables", "dict") else []

    def has_changed(self) -> bool:
        try:
            return bool(self.live != self.copy)
        except Exception:  # a new value that refuses to be compared with the old
            return True

    def changed_as_a_whole(self) -> bool:
        return self.kind == "whole" or (self.kind == "list" and len(self.live) != len(self.copy))

    def differences(self) -> Iterator[tuple[Any, Any, Any]]:
        """Each key whose value has changed, with the old value and the new."""
        old = dict(self.items())
        new = dict(enumerate(self.live)) if self.kind == "list" else self.read()
        for key in old | new:
            before, now = old.get(key, MISSING), new.get(key, MISSING)
            if before is now or (self.kind == "variables" and _is_pythons_own(str(key))):
                continue
            if type(before) is not type(now) or type(now) not in PLAIN_TYPES or before != now:
                yield key, before, now

    def restore(self) -> None:
        if self.kind == "variables":
            for key, before, _now in list(self.differences()):
                self.put(key, before)
        elif self.kind == "list":
            self.thing[:] = self.copy
        elif self.kind != "whole":
            self.thing.clear()
            self.thing.update(self.copy)


def _is_pythons_own(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def of_container(name: str, value: Any) -> Holder:
    put = partial(setitem, value)
    if isinstance(value, dict) and "__builtins__" in value:
        return _of_names(name, value, partial(_set_variable, value))
    for kind in (dict, list, set):
        if isinstance(value, kind):
            return Holder(name, kind.__name__, value, partial(kind, value), put, value)  # type: ignore[arg-type]
    read = partial(list, value) if isinstance(value, deque | bytearray) else value.tobytes
    return Holder(name, "whole", value, read, put)


def of_attributes(name: str, value: Any) -> Iterator[Holder]:
    if issubclass(type(value), type):
        yield _of_names(name, vars(value), partial(_set_attribute, value))
    elif type(getattr(value, "__dict__", None)) is dict:
        yield _of_names(name, vars(value), partial(_set_variable, vars(value)))
    slots = [
        key
        for base in type(value).__mro__
        for key, member in vars(base).items()
        if "__slots__" in vars(base) and type(member) is MemberDescriptorType
    ]
    if slots:
        read = partial(_read_slots, value, slots)
        yield Holder(name, "variables", value, read, partial(_set_attribute, value))


def of_function(name: str, function: FunctionType) -> Iterator[Holder]:
    """Its closure and its defaults."""
    code = function.__code__
    for variable, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        read = partial(_read_cell, variable, cell)
        yield Holder(name, "variables", cell, read, partial(_set_cell, cell))
    if function.__kwdefaults__:
        yield _of_names(name, function.__kwdefaults__, partial(setitem, function.__kwdefaults__))
    if function.__defaults__:
        parameters = code.co_varnames[: code.co_argcount][-len(function.__defaults__) :]
        defaults = dict(zip(parameters, function.__defaults__, strict=False))

        def set_default(parameter: str, value: Any) -> None:
            defaults[parameter] = value
            function.__defaults__ = tuple(defaults.values())

        yield _of_names(name, defaults, set_default)


def _of_names(name: str, names: Mapping[str, Any], put: Callable[[Any, Any], None]) -> Holder:
    return Holder(name, "variables", names, partial(dict, names), put, names)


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
