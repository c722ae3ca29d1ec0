"""Finds and kills all that some processes started, even what has left their process group."""

import os
import signal
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

import psutil

IsMarked = Callable[[Mapping[str, str]], bool]  # by its environment


def kill_relatives(leaders: Collection[int], others: Collection[int], is_marked: IsMarked) -> None:
    """Kills the leaders' groups, each marked process, and the descendants of all those.

    `others` are known to be no relatives. Only the rest are looked at, which keeps this quick.
    """
    for leader in leaders:
        _signal(os.killpg, leader, signal.SIGSTOP)  # so that it starts no more while we look
    stopped = set(leaders)
    while found := _next_of_kin(stopped, others, is_marked):
        for pid in found:
            _signal(os.kill, pid, signal.SIGSTOP)
        stopped |= found
    for pid in stopped.difference(leaders):
        _signal(os.kill, pid, signal.SIGKILL)
    for leader in leaders:
        _signal(os.killpg, leader, signal.SIGKILL)


def _next_of_kin(known: set[int], others: Collection[int], is_marked: IsMarked) -> set[int]:
    found = set()
    for pid in set(psutil.pids()).difference(known, others):
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if process.ppid() in known or is_marked(process.environ()):
                found.add(pid)
    return found


def _signal(send: Callable[[int, int], None], pid: int, number: signal.Signals) -> None:
    with suppress(ProcessLookupError, PermissionError):
        send(pid, number)
