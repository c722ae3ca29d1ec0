"""Tk's connection to ttt's relay, made anew for each command. `windows/relay.py` says why."""

import _tkinter
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ttt._subjects.runtimes.python.chance.patching import replace
from ttt._subjects.runtimes.python.chance.watcher import watcher
from ttt._subjects.runtimes.python.window_host.messages import address_of


class Connection:
    def __init__(self, display: str) -> None:
        self._display = display
        replace(_tkinter, "create", self._create)
        # All of Tk in a process shares one connection. This keeps it in reach when no window is.
        self._keeper = _tkinter.create(None, "ttt", "ttt")
        self._keeper.call("wm", "withdraw", ".")
        sockets = [int(path.name) for path in Path("/dev/fd").iterdir() if path.is_socket()]
        self._descriptor = next(filter(self._leads_to_the_relay, sockets))

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._keeper.call("winfo", "pointerxy", ".")  # once that is answered, nothing is under way
        yield
        source = watcher.source
        with socket.socket(socket.AF_UNIX) as fresh:
            fresh.connect(address_of(self._display))
            fresh.setblocking(False)
            os.dup2(fresh.fileno(), self._descriptor, inheritable=False)
        watcher.source = source  # that was not the program's use of the network

    def _create(self, real: Any, *args: Any) -> Any:
        """Whatever else the program starts goes straight to the server."""
        os.putenv("DISPLAY", self._display)
        try:
            return real(*args)
        finally:
            os.putenv("DISPLAY", os.environ["DISPLAY"])

    def _leads_to_the_relay(self, descriptor: int) -> bool:
        with socket.socket(fileno=os.dup(descriptor)) as each:
            return bool(each.getpeername() == address_of(self._display))
