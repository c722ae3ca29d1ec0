"""What belongs to ttt's own process: the things that it makes only once, and its cores."""

import atexit
import os
from collections.abc import Callable
from threading import Lock
from typing import TypeVar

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


@once
def cores() -> int:
    """Those that ttt may use. A container's limit can make them fewer than the machine has."""
    import loky  # slow to import, and a quick function never gets here

    return int(loky.cpu_count())
