"""Measures the memory of processes, and stops the largest when they pass the limit together."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

import psutil

from ttt._model.errors import GaveUp

_GLANCE_SECONDS = 0.02
_WEIGHING_SECONDS = 2
_NOTABLE_BYTES = 16 * 2**20

# The processes that ttt has started, by id, each with the way to stop it for a given reason.
running: dict[int, Callable[[GaveUp], None]] = {}


def megabytes_of(pid: int, *, with_descendants: bool = True) -> float:
    """Resident memory. A process that has just ended counts for nothing."""
    used = 0
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        descendants = process.children(recursive=True) if with_descendants else []
        for each in (process, *descendants):
            with suppress(psutil.Error):
                if descendants and sys.platform == "linux":
                    # Forks share most of their pages. This counts each page once in all.
                    used += each.memory_full_info().pss
                else:
                    used += each.memory_info().rss
    return used / 2**20


def limit_reached(megabytes: int) -> GaveUp:
    return GaveUp(f"The memory limit of {megabytes:,} MB was reached. Raise --max-memory.")


@contextmanager
def memory_limit(megabytes: int) -> Iterator[None]:
    """Holds even while an engine loads or thinks, and ttt is only waiting for it."""
    finished = Event()
    thread = Thread(target=_enforce, args=(megabytes, finished), name="ttt memory", daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def _enforce(megabytes: int, finished: Event) -> None:
    """To weigh processes is slow, so it is done mostly when the machine's free memory falls."""
    most_free, weighed_at = psutil.virtual_memory().available, time.monotonic()
    while not finished.wait(_GLANCE_SECONDS):
        free = psutil.virtual_memory().available
        most_free = max(most_free, free)
        if most_free - free > _NOTABLE_BYTES or time.monotonic() - weighed_at > _WEIGHING_SECONDS:
            _stop_the_largest_past(megabytes)
            most_free, weighed_at = free, time.monotonic()


def _stop_the_largest_past(megabytes: int) -> None:
    stops = running.copy()
    sizes = {pid: megabytes_of(pid) for pid in stops}
    if sum(sizes.values()) > megabytes:
        stops[max(sizes, key=lambda pid: sizes[pid])](limit_reached(megabytes))
