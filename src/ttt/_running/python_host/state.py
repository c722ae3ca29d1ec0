"""The small values that an engine keeps from one call to the next, and the states they were in."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from operator import setitem
from types import CellType
from typing import Any, NamedTuple

from ttt._running.python_host.reach import Reach

_MAX_STATES, _VALUES_EACH, _MAX_ITEMS = 12, 4, 8
_OTHER = object()  # for anything but a plain value


class _Slot(NamedTuple):
    name: str
    read: Callable[[], Any]
    write: Callable[[Any], None]


def _slots(reach: Reach) -> Iterator[_Slot]:
    for place, name in reach.places:
        if isinstance(place, dict):
            yield _Slot(name, partial(place.get, name, _OTHER), partial(setitem, place, name))
        else:
            key = "cell_contents" if isinstance(place, CellType) else name
            yield _Slot(name, partial(_attribute, place, key), partial(setattr, place, key))
    for name, value in reach.containers:
        if len(value) <= _MAX_ITEMS:
            for item in value if isinstance(value, dict) else range(len(value)):
                yield _Slot(name, partial(_item, value, item), partial(_put, value, item))


def _attribute(place: Any, key: str) -> Any:
    if isinstance(place, CellType):
        return place.cell_contents
    # Not `getattr`, which could run the engine's code.
    return vars(place).get(key, vars(type(place)).get(key, _OTHER))


def _item(container: Any, key: Any) -> Any:
    return (
        container.get(key)
        if isinstance(container, dict)
        else container[key : key + 1] and container[key]
    )


def _put(container: Any, key: Any, value: Any) -> None:
    if isinstance(container, dict) or key < len(container):
        container[key] = value


class State:
    def __init__(self, reach: Reach, written: Collection[str]) -> None:
        self._slots = [slot for slot in _slots(reach) if slot.name in written]
        self._values: list[set[Any]] = [set() for _ in self._slots]
        self._states: list[list[Any]] = []
        self._recalled: list[Any] | None = None
        self.observe()

    @property
    def changed(self) -> set[str]:
        return {
            slot.name for slot, seen in zip(self._slots, self._values, strict=True) if len(seen) > 1
        }

    def observe(self) -> None:
        """After a call: keep the state, if some value in it is new."""
        if not self._slots:
            return
        now = [
            v if issubclass(type(v := slot.read()), int | float | str | None) else _OTHER
            for slot in self._slots
        ]
        pairs = zip(now, self._values, strict=True)
        new = [
            (value, seen) for value, seen in pairs if value not in seen and len(seen) < _VALUES_EACH
        ]
        for value, seen in new:
            seen.add(value)
        if new and len(self._states) < _MAX_STATES:
            self._states.append(now)

    def recall(self, number: int) -> bool:
        """Start each call from an earlier state. Past the last one, stop that and say False."""
        self._recalled = (
            self._states[number] if self._states[1:] and self._states[number:] else None
        )
        return self._recalled is not None

    def enter(self) -> None:
        if not self._recalled:
            return
        for slot, value in zip(self._slots, self._recalled, strict=True):
            if value is not _OTHER:
                slot.write(value)
