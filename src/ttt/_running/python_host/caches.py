"""An engine's caches. A second run of a call must not get its answer from what the first stored."""

from collections.abc import Callable
from typing import Any, TypeVar

from ttt._running.watching.holders import Holder
from ttt._running.watching.watcher import Cause

T = TypeVar("T")


class Caches:
    def __init__(self) -> None:
        self.tables: dict[Holder, Any] = {}  # each with what it held before it first grew
        self.read_by_cached_functions: set[str] = set()

    def hide(self, cause: Cause) -> bool:
        """A `functools.cache` cannot be put back once it is emptied, so it cannot be got round."""
        variable = (cause.unset or cause.remembered).rpartition(".")[2]
        return variable in self.read_by_cached_functions

    def run_without_tables(self, action: Callable[[], T]) -> T:
        filled = {holder: holder.read() for holder in self.tables}
        _refill(self.tables)
        try:
            return action()
        finally:
            _refill(filled)


def _refill(contents: dict[Holder, Any]) -> None:
    for holder, entries in contents.items():
        holder.thing.clear()
        holder.thing.update(entries)
