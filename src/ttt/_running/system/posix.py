"""On Linux and macOS a family is a process group, with a guard that outlives ttt."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ttt._running.system.pipes import Pipes
from ttt._running.system.polled_pipes import PolledPipes

# The exit statuses of a process that was ended from outside, and so did not crash.
KILLED = (-signal.SIGKILL, -signal.SIGTERM, -signal.SIGINT, -signal.SIGHUP)

# The guard is a shell, which costs almost nothing while it waits. Its second `read` returns only
# when ttt has died. It then freezes the family, and runs this module to kill it.
_GUARD = """
read leader || exit
read nothing
kill -s STOP -- "-$leader"
"$0" -P -m ttt._running.system.posix "$leader"
kill -s KILL -- "-$leader"
"""


class Family:
    def __init__(self) -> None:
        self._leader: int | None = None
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", _GUARD, sys.executable],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,  # out of reach of whatever kills ttt's own group
        )

    def start(self, command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
        leader = subprocess.Popen(command, start_new_session=True, **options)
        self.adopt(leader.pid)
        return leader

    def adopt(self, leader: int) -> None:
        """Take charge of a process that a library has started in a session of its own."""
        self._leader = leader
        assert self._guard.stdin
        self._guard.stdin.write(b"%d\n" % leader)

    def kill(self, *, search: bool = True) -> None:
        """Safe from any thread. To `search` for those that left the group takes some 10 ms."""
        leader = self._leader
        if leader is None:
            return
        if search:
            _kill_descendants(leader)
        _signal_group(leader, signal.SIGKILL)

    def close(self) -> None:
        """Kill the group, and dismiss the guard."""
        self.kill(search=False)
        self._leader = None  # the system may now give that number to another process
        with self._guard:
            self._guard.kill()


def open_pipes(own_pipes: bool) -> Pipes:
    return PolledPipes(own_pipes)


def describe_status(status: int) -> str:
    return f"was stopped by signal {-status}" if status < 0 else f"exited with status {status}"


def _signal_group(leader: int, number: signal.Signals) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, number)


def _kill_descendants(leader: int) -> None:
    import psutil  # slow to import, and a run without trouble never gets here

    _signal_group(leader, signal.SIGSTOP)  # so that it starts no more while we look
    with suppress(psutil.Error):
        for descendant in psutil.Process(leader).children(recursive=True):
            with suppress(psutil.Error):
                descendant.kill()


if __name__ == "__main__":
    _kill_descendants(int(sys.argv[1]))
