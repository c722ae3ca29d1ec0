"""Process groups on Linux and macOS. A variable in the environment finds those who leave one."""

import signal
import subprocess
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from ttt._processes.system.guard import guard
from ttt._processes.system.pipes import Pipes
from ttt._processes.system.polled_pipes import PolledPipes
from ttt._processes.system.relatives import kill_relatives, started_after

# The exit statuses of a process that was ended from outside, and so did not crash.
KILLED = (-signal.SIGKILL, -signal.SIGTERM, -signal.SIGINT, -signal.SIGHUP)
_numbers = count()


class ProcessGroup:
    def __init__(self) -> None:
        self._leader: int | None = None
        self._guard = guard()
        self._mark = str(next(_numbers))

    def start(
        self, command: Sequence[str], env: Mapping[str, str], **options: Any
    ) -> "subprocess.Popen[bytes]":
        marked = {**env, self._guard.variable: self._mark}
        leader = subprocess.Popen(command, env=marked, start_new_session=True, **options)
        self.adopt(leader.pid)
        return leader

    def adopt(self, leader: int) -> None:
        """Take charge of a process that a library has started in a session of its own."""
        self._leader = leader
        self._guard.add_leader(leader)

    def kill(self) -> None:
        """Safe from any thread."""
        if (leader := self._leader) is not None:
            others = self._guard.leaders
            kill_relatives([leader], self._is_marked, lambda: set(started_after(leader)) - others)

    def close(self) -> None:
        self.kill()
        leader, self._leader = self._leader, None  # the system may now give that number to another
        if leader is not None:
            self._guard.drop_leader(leader)

    def _is_marked(self, environment: Mapping[str, str]) -> bool:
        return environment.get(self._guard.variable) == self._mark


def remove_if_ttt_is_killed(folder: Path) -> None:
    guard().add_folder(str(folder))


def open_pipes(own_pipes: bool) -> Pipes:
    return PolledPipes(own_pipes)


def describe_status(status: int) -> str:
    return f"was stopped by signal {-status}" if status < 0 else f"exited with status {status}"
