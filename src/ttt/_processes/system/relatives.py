"""Finds and kills all that some processes started, even what has left their process group."""

import os
import signal
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress

import psutil

IsMarked = Callable[[Mapping[str, str]], bool]  # by its environment
Suspects = Callable[[], Iterable[int]]  # lists the processes that are worth a look
_FEW = 32


def kill_relatives(leaders: Collection[int], is_marked: IsMarked, suspects: Suspects) -> None:
    """Kills the leaders' groups, each marked process, and the descendants of all those."""
    for leader in leaders:
        _signal(os.killpg, leader, signal.SIGSTOP)  # so that it starts no more while we look
    stopped = set(leaders)
    while found := _next_of_kin(stopped, set(suspects()), is_marked):
        for pid in found:
            _signal(os.kill, pid, signal.SIGSTOP)
        stopped |= found
    for pid in stopped.difference(leaders):
        _signal(os.kill, pid, signal.SIGKILL)
    for leader in leaders:
        _signal(os.killpg, leader, signal.SIGKILL)


def started_after(pid: int) -> Iterable[int]:
    """At least those. Linux gives out ids in order, which mostly spares a slow look at them all."""
    with suppress(OSError), open("/proc/sys/kernel/ns_last_pid", "rb", buffering=0) as file:
        later = range(pid + 1, int(file.read(20)) + 1)
        if later.stop >= later.start:  # or else it has begun again from the lowest
            return later if len(later) <= _FEW else filter(later.__contains__, psutil.pids())
    return psutil.pids()


def _next_of_kin(known: set[int], suspects: set[int], is_marked: IsMarked) -> set[int]:
    found = set()
    for pid in suspects - known:
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if process.ppid() in known or is_marked(process.environ()):
                found.add(pid)
    return found


def _signal(send: Callable[[int, int], None], pid: int, number: signal.Signals) -> None:
    with suppress(ProcessLookupError, PermissionError):
        send(pid, number)
