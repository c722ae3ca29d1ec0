"""A host's end of its line to ttt. Whenever it waits for a request, ttt may have it forked.

A fork makes a socket of its own, and hands one end to ttt through the socket that TTT_FORKS names.
`host_process.py` is the other end.
"""

import gc
import os
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from typing import BinaryIO, NoReturn

FORK = b"fork "  # and then the entrance to the fork's workspace
FORKS_VARIABLE = "TTT_FORKS"
_real_exit, _real_getpid, _real_fork = os._exit, os.getpid, getattr(os, "fork", None)


def _open_pipe(name: str, mode: str) -> BinaryIO:
    """ttt passes an open descriptor or, on Windows, the path of a pipe."""
    pipe: BinaryIO = open(int(name) if name.isdigit() else name, mode)  # type: ignore[assignment]  # noqa: SIM115
    os.set_inheritable(pipe.fileno(), False)
    return pipe


def discard_output() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for number in (1, 2):
        os.dup2(nowhere, number)
    os.close(nowhere)


class Line:
    def __init__(self) -> None:
        """It takes the names of its two pipes off the end of the arguments."""
        self._replies = _open_pipe(sys.argv.pop(), "wb")
        self._requests = _open_pipe(sys.argv.pop(), "rb")
        self._is_a_fork = False
        self._forks: list[int] = []
        descriptor = os.environ.pop(FORKS_VARIABLE, "")
        self.can_fork = bool(descriptor)
        if descriptor:
            # Imported only here, so that a host which is never forked starts sooner.
            self._sockets = import_module("socket")
            self._entering = import_module("ttt._subjects.workspace.inside.entering")
            self._to_ttt = self._sockets.socket(fileno=int(descriptor))
            self._to_ttt.set_inheritable(False)

    def send(self, message: bytes) -> None:
        try:
            self._replies.write(message + b"\n")
            self._replies.flush()
        except OSError:  # ttt has lost interest
            self.leave()

    def receive(self, may_fork: bool = True) -> bytes:
        """Empty once ttt has no more to ask."""
        request = b""
        with suppress(ConnectionError):
            while (request := self._requests.readline()).startswith(FORK):
                self._fork(request.removeprefix(FORK).decode(), may_fork)
        if self._is_a_fork and not request:
            self.leave()
        return request

    def _fork(self, entrance: str, may_fork: bool) -> None:
        if not (may_fork and threading.active_count() == 1 and self._entering.can_move_on()):
            self._to_ttt.send(b"0")
            return
        assert _real_fork
        self._forks = [pid for pid in self._forks if os.waitpid(pid, os.WNOHANG) == (0, 0)]
        gc.freeze()  # or a collection in the fork would copy every page
        if pid := _real_fork():
            self._forks.append(pid)
            return
        if not self._is_a_fork:
            discard_output()  # nobody reads it, so its pipe would fill up
        self._forks, self._is_a_fork = [], True
        self._requests.close()
        self._replies.close()
        try:
            self._entering.move_on(entrance)
        except OSError:  # the engine must not go on in its parent's files
            self._to_ttt.send(b"0")
            self.leave()
        ours, its = self._sockets.socketpair()
        with ours, its:
            self._sockets.send_fds(self._to_ttt, [b"%d" % _real_getpid()], [its.fileno()])
            self._requests, self._replies = ours.makefile("rb"), ours.makefile("wb")

    def leave(self) -> NoReturn:
        """Its forks may outlive its own game. It waits for them, so as to leave no orphan."""
        for stream in (self._requests, self._replies):
            with suppress(OSError):
                stream.close()
        for pid in self._forks:
            os.waitpid(pid, 0)
        # Unlike _exit, SIGTERM lets a coverage tool save what it measured. A fork saves nothing.
        signal.raise_signal(signal.SIGKILL if self._is_a_fork else signal.SIGTERM)
        _real_exit(0)
