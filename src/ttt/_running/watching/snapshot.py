"""All the data that an engine can get at and change, with a copy of it to compare with."""

import array
import io
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import Any

from ttt._running.watching import holders
from ttt._running.watching.followed import is_followed
from ttt._running.watching.holders import PLAIN_TYPES, Holder
from ttt._running.watching.origins import is_library, is_own

_MOST_ITEMS = 10_000  # in one container, and containers in all; more are too slow to compare
_CONTAINERS = (dict, list, set, deque, bytearray, array.array)
_OPEN_TO_VIEW = ("types", "argparse", "collections", "queue", "_thread")  # of Python's own modules
_PYTHONS_OWN = ("__builtins__", "__annotations__", "__dataclass_fields__", "__loader__")


class Snapshot:
    def __init__(self, roots: Iterable[Any], ignored: Iterable[Any] = ()) -> None:
        self.places: dict[int, list[tuple[Holder | None, Any]]] = {}  # by id, where a value is held
        self.iterators: list[tuple[str, Any]] = []  # each has a state, which cannot be copied
        self.unseen: set[str] = set()  # the names of what cannot be seen into
        self.cached_functions: set[str] = set()  # the names of those under a `functools.cache`
        self._holders: list[Holder] = []
        self._live: list[Any] = []
        self._copies: list[Any] = []
        # It keeps the values alive, so that no id is used twice.
        self._seen = {id(value): value for value in ignored}
        for root in roots:
            self.add("", root)

    def has_changed(self) -> bool:
        try:
            return self._live != self._copies  # one comparison in C, since this runs on every call
        except Exception:
            return True

    def as_text(self) -> str:
        """The same for two snapshots only if they hold the same values."""
        return repr([(holder.name, holder.copy) for holder in self._holders])

    def changed_holders(self) -> list[Holder]:
        return [holder for holder in self._holders if holder.has_changed()]

    def changed_names(self) -> set[str]:
        names: set[str] = set()
        for holder in self.changed_holders():
            if holder.kind == "variables":
                names.update(key for key, _before, _now in holder.differences())
            else:
                names.add(holder.name)
        return names

    def holders_of_variable(self, name: str, is_attribute: bool) -> list[Holder]:
        return [
            holder
            for holder in self._holders
            if holder.kind == "variables"
            and (is_attribute or holder.is_a_modules)
            and name in holder.copy
        ]

    def take_again(self, changed: Iterable[Holder]) -> None:
        for holder in changed:
            holder.copy = holder.read()
            if len(holder.copy) > _MOST_ITEMS and holder.kind != "whole":
                self.unseen.add(holder.name)
                self._holders.remove(holder)
        self._live = [holder.live for holder in self._holders]
        self._copies = [holder.copy for holder in self._holders]

    def restore(self) -> None:
        for holder in self.changed_holders():
            holder.restore()

    def add(self, name: str, root: Any, holder: Holder | None = None, key: Any = None) -> None:
        """Take in `root`, which is at `key` in `holder`, and all that it leads to."""
        waiting = [(name, root, holder, key)]
        while waiting:
            name, value, holder, key = waiting.pop()
            if type(value) in PLAIN_TYPES or is_followed(value):
                continue
            self.places.setdefault(id(value), []).append((holder, key))
            if id(value) in self._seen:
                continue
            self._seen[id(value)] = value
            waiting += [(name, part, None, None) for part in _fixed_parts(value)]
            for found in self._holders_in(name, value):
                self._holders.append(found)
                self._live.append(found.live)
                self._copies.append(found.copy)
                for place, item in found.items():
                    if found.kind != "variables" or place not in _PYTHONS_OWN:
                        waiting.append((found.name_of(place), item, found, place))

    def _holders_in(self, name: str, value: Any) -> Iterator[Holder]:
        kind = type(value)
        is_container = issubclass(kind, _CONTAINERS)
        if len(self._holders) > _MOST_ITEMS or (is_container and len(value) > _MOST_ITEMS):
            self.unseen.add(name)
            return
        if is_container or kind.__name__ == "ndarray":
            yield holders.of_container(name, value)
        elif hasattr(kind, "__next__") and not issubclass(kind, io.IOBase):
            self.iterators.append((name, value))
        elif hasattr(kind, "cache_info"):
            self.unseen.add(name)
            self.cached_functions.add(getattr(value, "__name__", name))
        elif _is_a_librarys_object(value):
            self.unseen.add(name)
        if kind is not ModuleType and (is_own(_file_of(value)) or kind.__module__ in _OPEN_TO_VIEW):
            yield from holders.of_attributes(name, value)
            if kind is FunctionType:
                yield from holders.of_function(name, value)


def _file_of(value: Any) -> str:
    """Where a function, a module, a class or an object's class is from."""
    kind = type(value)
    if kind is FunctionType:
        return str(value.__code__.co_filename)
    if issubclass(kind, ModuleType):
        return str(vars(value).get("__file__") or "<frozen>")
    module = str((value if issubclass(kind, type) else kind).__module__)
    if module.startswith("ttt._"):
        return __file__
    # A class that was sent to this process has no module here.
    is_here = module in sys.modules and module != "__main__"
    return _file_of(sys.modules[module]) if is_here else "<sent>"


def _is_a_librarys_object(value: Any) -> bool:
    is_code = issubclass(type(value), type | FunctionType | ModuleType)
    return not is_code and is_library(_file_of(value)) and not is_own(_file_of(value))


def _fixed_parts(value: Any) -> list[Any]:
    """What a value leads to, and that nothing can be put in the place of."""
    kind = type(value)
    if issubclass(kind, tuple | frozenset) or (kind in (set, deque) and len(value) <= _MOST_ITEMS):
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
