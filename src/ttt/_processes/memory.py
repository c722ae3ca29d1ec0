"""Measures the memory of processes, and stops the largest when they pass the limit together."""

import shutil
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from threading import Event

import psutil

from ttt._model.errors import GaveUp
from ttt._processes.threads import meanwhile

_MOST_MEGABYTES_A_SECOND = 8000  # that a process is taken to gain
_LEAST_ROOM = 100  # megabytes
_MOST_SECONDS_UNWEIGHED = 5

# The processes that ttt has started, by id, each with a function that stops it for a given reason.
running: dict[int, Callable[[GaveUp], None]] = {}
# The folders in memory in which overlays keep what is written.
folders: set[Path] = set()


def megabytes_of(pid: int, *, with_descendants: bool = True, exact_above: float = 0) -> float:
    """Resident memory. A process that has just ended counts for nothing.

    Forks share most of their pages. To count each page only once is slow, so a figure that is not
    above `exact_above` may be too high.
    """
    processes = []
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        processes = [process, *(process.children(recursive=True) if with_descendants else [])]
    at_most = _total(processes, lambda each: each.memory_info().rss)
    if at_most <= exact_above or len(processes) == 1 or sys.platform != "linux":
        return at_most
    return _total(processes, lambda each: each.memory_full_info().pss)


def _total(processes: list[psutil.Process], bytes_of: Callable[[psutil.Process], int]) -> float:
    used = 0
    for each in processes:
        with suppress(psutil.Error):
            used += bytes_of(each)
    return used / 2**20


def limit_reached(megabytes: int) -> GaveUp:
    return GaveUp(f"The memory limit of {megabytes:,} MB was reached. Raise --max-memory.")


def memory_limit(megabytes: int) -> AbstractContextManager[None]:
    """Holds even while an engine loads or thinks, and ttt is only waiting for it."""
    return meanwhile(partial(_enforce, megabytes))


def _enforce(megabytes: int, finished: Event) -> None:
    """To weigh processes is slow. So it waits until the machine has lost half the room left."""
    room = megabytes
    while _wait_for_a_loss_of(max(room, _LEAST_ROOM) / 2, finished):
        stops = running.copy()
        sizes = {pid: megabytes_of(pid) for pid in stops}
        room = megabytes - int(sum(sizes.values()) + _megabytes_in_folders())
        if room < 0 and sizes:
            stops[max(sizes, key=lambda pid: sizes[pid])](limit_reached(megabytes))


def _megabytes_in_folders() -> float:
    used = 0
    for folder in folders.copy():
        with suppress(OSError):
            used += shutil.disk_usage(folder).used
    return used / 2**20


def _wait_for_a_loss_of(megabytes: float, finished: Event) -> bool:
    """False if the work is finished first."""
    deadline = time.monotonic() + _MOST_SECONDS_UNWEIGHED  # others may free as much as it takes
    most_free = psutil.virtual_memory().available
    while not finished.wait(megabytes / _MOST_MEGABYTES_A_SECOND):
        free = psutil.virtual_memory().available
        most_free = max(most_free, free)
        if most_free - free > megabytes * 2**20 or time.monotonic() > deadline:
            return True
    return False
