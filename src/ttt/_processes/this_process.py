"""What belongs to ttt's own process: the things that it makes only once, its cores and time."""

import atexit
import os
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Lock
from typing import TypeVar

import psutil

Made = TypeVar("Made")


def once(make: Callable[[], Made]) -> Callable[[], Made]:
    """Like `functools.cache`, but two threads never both make it, and a fork makes its own."""
    made: dict[int, Made] = {}
    lock = Lock()

    def get() -> Made:
        with lock:
            if os.getpid() not in made:
                made[os.getpid()] = make()
            return made[os.getpid()]

    return get


def at_exit(action: Callable[[], object]) -> None:
    """Like `atexit.register`, but a fork of this process does not do it too."""
    owner = os.getpid()
    atexit.register(lambda: os.getpid() == owner and action())


def processor_seconds() -> float:
    """Used so far by ttt and all that it started. Unlike the clock, a busy machine adds nothing."""
    seconds, this = 0.0, psutil.Process()
    for process in (this, *this.children(recursive=True)):
        with suppress(psutil.Error):
            used = process.cpu_times()
            seconds += used.user + used.system + used.children_user + used.children_system
    return seconds


class Allowance:
    """So many seconds of processor time, from now."""

    def __init__(self, seconds: float) -> None:
        self._limit = processor_seconds() + seconds
        self._wait_for(seconds)

    def is_used_up(self) -> bool:
        if time.monotonic() < self._soonest:
            return False
        left = self._limit - processor_seconds()
        self._wait_for(left)
        return left <= 0

    def _wait_for(self, seconds: float) -> None:
        """Adding up the processes is slow, so it is not done until they can have used that."""
        self._soonest = time.monotonic() + seconds / (os.cpu_count() or 1)


@once
def cores() -> int:
    """Those that ttt may use. A container's limit can make them fewer than the machine has."""
    import loky  # slow to import, and a quick function never gets here

    return int(loky.cpu_count())
