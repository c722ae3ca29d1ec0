"""A host in a workspace of its own, which may be forked. In Python, `line.py` is the other end."""

import copy
import os
import signal
import socket
import sys
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from threading import Lock

from ttt._model.closable import Closable
from ttt._model.errors import GaveUp
from ttt._processes.process import Ended, Process, Silent
from ttt._subjects.runtimes.python.line import FORK, FORKS_VARIABLE
from ttt._subjects.workspace.workspace import Start
from ttt._subjects.workspace.workspaces import Workspaces

CAN_FORK = hasattr(os, "fork")
_LONGEST_LINE = 1 << 26
_SECONDS_TO_FORK = 60


def host_command(name: str) -> tuple[str, ...]:
    """-P keeps the engine's folder off the path at first, so that its ttt.py hides nothing."""
    return sys.executable, "-P", "-m", f"ttt._subjects.runtimes.python.{name}"


def _line_from(channel: socket.socket, timeout: float) -> bytes:
    """A fork sends one line for each request, so nothing follows it."""
    if channel.gettimeout() != timeout:
        channel.settimeout(timeout)
    line = b""
    while not line.endswith(b"\n") and (more := channel.recv(1 << 16)):
        line += more
    return line


class _Tree:
    """A freshly started host and its forks. It ends when the last of them is closed."""

    def __init__(self, start: Start, env: Mapping[str, str], can_fork: bool) -> None:
        self.members = 1
        self.lock = Lock()
        self.forks, its_end = socket.socketpair()
        self.forks.settimeout(_SECONDS_TO_FORK)
        for_forks = {FORKS_VARIABLE: str(its_end.fileno())} if can_fork else {}
        with its_end:
            self.process = Process(
                start.command,
                own_pipes=True,
                max_line=_LONGEST_LINE,
                cwd=start.cwd,
                env={**start.env, **env, **for_forks},
                pass_fds=[its_end.fileno()] if can_fork else [],
            )

    def release(self, patience: float) -> None:
        with self.lock:
            self.members -= 1
            if self.members > 0:
                return
        self.process.close(patience)
        self.forks.close()


class HostProcess(Closable):
    def __init__(
        self,
        command: Sequence[str],
        workspaces: Workspaces,
        env: Mapping[str, str],
        forks: bool = True,
        enters_by_itself: bool = False,
    ) -> None:
        self.workspace = workspaces.take()
        self._workspaces = workspaces
        self._can_fork = forks and CAN_FORK
        start = self.workspace.start(command, enters_by_itself=enters_by_itself)
        self._tree = _Tree(start, env, self._can_fork)
        self._channel: socket.socket | None = None  # only a fork has one
        self._pid = 0
        self._lines: deque[bytes] = deque()
        self._is_busy = False
        self._is_closed = False

    def send(self, line: bytes) -> None:
        if self._channel is None:
            self._tree.process.send(line)
            return
        with suppress(OSError):  # if it is gone, no reply will come either
            self._channel.sendall(line + b"\n")

    def receive(self, timeout: float) -> bytes:
        """Empty if it has ended. Raises Silent, or GaveUp if the memory limit has stopped it."""
        self._is_busy = True
        line = self._next_line(timeout)
        self._is_busy = False
        if not line and (why := self._tree.process.tree.why_stopped):
            raise why
        return line

    def _next_line(self, timeout: float) -> bytes:
        try:
            if self._channel is None:
                self._lines.extend(() if self._lines else self._tree.process.receive(timeout))
                return self._lines.popleft()
            return _line_from(self._channel, timeout)
        except TimeoutError:
            raise Silent from None
        except (Ended, OSError):
            return b""

    def fork(self) -> "HostProcess | None":
        """Call it only while the host waits for a request."""
        written = self.workspace.changes() if self._can_fork else None
        if written is None:
            return None
        twin = copy.copy(self)
        twin.workspace = self._workspaces.take(written)
        with self._tree.lock:
            self.send(FORK + twin.workspace.entrance_text)
            try:
                pid, descriptors, *_ = socket.recv_fds(self._tree.forks, 16, 1)
            except OSError:
                raise GaveUp("Its process could not be copied. It may need more memory.") from None
            self._tree.members += len(descriptors)
        if not descriptors:
            self._workspaces.give_back(twin.workspace)
            return None
        twin._pid, twin._channel = int(pid), socket.socket(fileno=descriptors[0])
        return twin

    def reset_files(self) -> bool:
        """Undoes what it has written, and tells whether that could be done."""
        return self._workspaces.reset(self.workspace)

    def kill(self) -> None:
        """With all that were forked from the same start. Safe from any thread."""
        self._tree.process.kill()

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        if self._channel:
            self._channel.close()
        if self._channel and self._is_busy:
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)
        self._tree.release(patience=0 if self._is_busy else 1)
        if not self._is_busy:  # or it may be writing still
            self._workspaces.give_back(self.workspace)
