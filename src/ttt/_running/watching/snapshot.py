"""All the data that an engine can get at and change, with a copy of it to compare with."""

import array
import io
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from operator import setitem
from types import CellType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any, Literal

from ttt._running.watching.followed import is_followed
from ttt._running.watching.origins import is_library, is_own

_MOST_ITEMS = 10_000  # in one container, and containers in all; more are too slow to compare
_PLAIN = {int, float, bool, str, bytes, complex, range, type(None)}
_OPEN_TO_VIEW = ("types", "argparse", "collections", "queue")  # of Python's own modules
_PYTHONS_OWN = ("__builtins__", "__annotations__", "__dataclass_fields__", "__loader__")
MISSING = object()  # the value of a variable that does not exist
Kind = Literal["variables", "dict", "list", "set", "whole"]


class _Reading:
    """Compares as whatever a function returns at that moment."""

    def __init__(self, read: Callable[[], Any]) -> None:
        self.read = read

    def __eq__(self, other: object) -> bool:
        return bool(self.read() == other)


class Holder:
    """One thing that holds values: a module, an object, a closure, a list, a dict..."""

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
        self.live = _Reading(read) if live is None else live
        self.copy = read()

    def has_changed(self) -> bool:
        try:
            return not self.live == self.copy  # noqa: SIM201
        except Exception:  # a new value that refuses to be compared with the old
            return True

    def name_of(self, key: Any) -> str:
        return str(key) if self.kind == "variables" else self.name


class Snapshot:
    def __init__(self, roots: Mapping[str, Any]) -> None:
        self.holders: list[Holder] = []
        self.places: dict[int, list[tuple[Holder | None, Any]]] = {}  # by id, where a value is held
        self.iterators: list[tuple[str, Any]] = []  # each has a state, which cannot be copied
        self.unseen: set[str] = set()  # what cannot be seen into
        self._seen: dict[int, Any] = {}  # keeps the values alive, so that no id is used twice
        self._live: list[Any] = []
        self._copies: list[Any] = []
        for name, value in roots.items():
            self.add(name, value)

    def has_changed(self) -> bool:
        try:
            return self._live != self._copies  # one comparison in C, since this runs on every call
        except Exception:
            return True

    def refresh(self) -> None:
        """Call it after a holder's copy was replaced, or a holder was dropped."""
        self._live = [holder.live for holder in self.holders]
        self._copies = [holder.copy for holder in self.holders]

    def add(self, name: str, root: Any, holder: Holder | None = None, key: Any = None) -> None:
        waiting = [(name, root, holder, key)]
        while waiting:
            name, value, holder, key = waiting.pop()
            if type(value) in _PLAIN or is_followed(value):
                continue
            self.places.setdefault(id(value), []).append((holder, key))
            if id(value) in self._seen:
                continue
            self._seen[id(value)] = value
            waiting += [(name, part, None, None) for part in _fixed_parts(value)]
            for found in self._holders_of(name, value):
                self.holders.append(found)
                self._live.append(found.live)
                self._copies.append(found.copy)
                for place, item in items_of(found.copy):
                    if place not in _PYTHONS_OWN:
                        waiting.append((found.name_of(place), item, found, place))

    def _holders_of(self, name: str, value: Any) -> Iterator[Holder]:
        kind = type(value)
        is_container = issubclass(kind, dict | list | set | deque)
        if len(self.holders) > _MOST_ITEMS or (is_container and len(value) > _MOST_ITEMS):
            self.unseen.add(name)
        elif is_container:
            yield _container(name, value)
        elif kind in (bytearray, array.array) or kind.__name__ == "ndarray":
            read = value.hex if kind is bytearray else value.tobytes
            yield Holder(name, "whole", value, read, partial(setitem, value))
        elif hasattr(kind, "__next__") and not issubclass(kind, io.IOBase):
            self.iterators.append((name, value))
        elif hasattr(kind, "cache_info") or _is_a_librarys(value):
            self.unseen.add(name)
        if _is_open_to_view(value):
            yield from _variables(name, value)


def items_of(copy: Any) -> Iterator[tuple[Any, Any]]:
    if type(copy) is dict:
        return iter(copy.items())
    return enumerate(copy if type(copy) is list else ())


def _file_of(value: Any) -> str:
    """Where a function, a module, a class or an object's class is from."""
    if type(value) is FunctionType:
        return value.__code__.co_filename
    if issubclass(type(value), ModuleType):
        return str(vars(value).get("__file__") or "<frozen>")
    name = (value if issubclass(type(value), type) else type(value)).__module__
    # A class that was sent to this process has no module here.
    return _file_of(sys.modules[name]) if name in sys.modules and name != "__main__" else "<sent>"


def _is_a_librarys(value: Any) -> bool:
    is_code = issubclass(type(value), type | FunctionType | ModuleType)
    return not is_code and is_library(_file_of(value)) and not is_own(_file_of(value))


def _is_open_to_view(value: Any) -> bool:
    return is_own(_file_of(value)) or type(value).__module__ in _OPEN_TO_VIEW


def _fixed_parts(value: Any) -> list[Any]:
    """What a value leads to, and that nothing can be put in the place of."""
    kind = type(value)
    if issubclass(kind, tuple | frozenset):
        return list(value)
    if kind is MethodType:
        return [value.__func__, value.__self__]
    if kind is partial:
        return [value.func, value.args, value.keywords]
    if kind is property:
        return [value.fget, value.fset]
    if kind in (staticmethod, classmethod) or hasattr(kind, "cache_info"):
        return [getattr(value, "__wrapped__", None)]
    if not is_own(_file_of(value)):
        return [vars(value).get("__wrapped__")] if kind is FunctionType else []
    if kind is FunctionType:
        return [value.__globals__]
    if kind is ModuleType:
        return [vars(value)]
    return list(value.__bases__) if issubclass(kind, type) else [kind]


def _container(name: str, value: Any) -> Holder:
    put = partial(setitem, value)
    if isinstance(value, dict):
        if "__builtins__" in value:  # a module's globals
            return _of_names(name, value, partial(_set_variable, value))
        return Holder(name, "dict", value, partial(dict, value), put, value)
    if isinstance(value, list):
        return Holder(name, "list", value, partial(list, value), put, value)
    if isinstance(value, set):
        return Holder(name, "set", value, partial(set, value), put, value)
    return Holder(name, "whole", value, partial(list, value), put)


def _variables(name: str, value: Any) -> Iterator[Holder]:
    """An object's attributes, and for a function also its globals, closure and defaults."""
    if issubclass(type(value), type):
        yield _of_names(name, vars(value), partial(_set_attribute, value))
    elif type(value) is not ModuleType and type(getattr(value, "__dict__", None)) is dict:
        yield _of_names(name, vars(value), partial(_set_variable, vars(value)))
    slots = [
        key
        for base in type(value).__mro__
        if "__slots__" in vars(base)
        for key, member in vars(base).items()
        if type(member) is MemberDescriptorType
    ]
    if slots:
        yield Holder(
            name,
            "variables",
            value,
            lambda: {key: getattr(value, key, MISSING) for key in slots},
            partial(_set_attribute, value),
        )
    if type(value) is FunctionType:
        yield from _of_function(name, value)


def _of_names(name: str, names: Mapping[str, Any], put: Callable[[Any, Any], None]) -> Holder:
    return Holder(name, "variables", names, partial(dict, names), put, names)


def _of_function(name: str, function: FunctionType) -> Iterator[Holder]:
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
