"""A copy of the data that an engine can get at and change.

It tells whether a loop that rolls again has changed anything, and puts a file back between probes.
"""

import array
import io
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import Any

from ttt._subjects.runtimes.python.chance import holders
from ttt._subjects.runtimes.python.chance.holders import Holder
from ttt._subjects.runtimes.python.chance.origins import is_own
from ttt._subjects.runtimes.python.chance.taint import is_tainted

_MOST_ITEMS = 10_000  # in one container, and containers in all; more are too slow to compare
_PLAIN_TYPES = {int, float, bool, str, bytes, complex, range, type(None)}
_CONTAINERS = (dict, list, set, deque, bytearray, array.array)
_OPEN_TO_VIEW = ("types", "argparse", "collections", "queue", "_thread")  # of Python's own modules


class Snapshot:
    def __init__(self, roots: Iterable[Any]) -> None:
        """Takes in these values, and all that they lead to."""
        self._holders: list[Holder] = []
        self.is_whole = True  # False if some of the data could change unseen
        # It keeps the values alive, so that no id is used twice.
        seen: dict[int, Any] = {}
        waiting = list(roots)
        while waiting:
            value = waiting.pop()
            if type(value) in _PLAIN_TYPES or is_tainted(value) or id(value) in seen:
                continue
            seen[id(value)] = value
            waiting += _fixed_parts(value)
            for found in self._holders_in(value):
                self._holders.append(found)
                waiting += found.values()

    def has_changed(self) -> bool:
        return any(holder.has_changed() for holder in self._holders)

    def restore(self) -> None:
        for holder in self._holders:
            if holder.has_changed():
                holder.restore()

    def _holders_in(self, value: Any) -> Iterator[Holder]:
        kind = type(value)
        is_container = issubclass(kind, _CONTAINERS)
        if len(self._holders) > _MOST_ITEMS or (is_container and len(value) > _MOST_ITEMS):
            self.is_whole = False
            return
        if hasattr(kind, "__next__") and not issubclass(kind, io.IOBase):
            self.is_whole = False  # an iterator does not show how far it has got
        if is_container or kind.__name__ == "ndarray":
            yield holders.of_container(value)
        if kind is not ModuleType and (is_own(_file_of(value)) or kind.__module__ in _OPEN_TO_VIEW):
            yield from holders.of_attributes(value)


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
        return [value.__globals__, value.__defaults__, value.__kwdefaults__]
    if kind is ModuleType:
        return [vars(value)]
    return list(value.__bases__) if issubclass(kind, type) else [kind]
