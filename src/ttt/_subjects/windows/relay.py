"""Lets a tkinter program be forked, though its windows are kept by the X server.

Tk talks to the server through this relay, over a new connection for each command. The relay first
sends the server all that this run, and those that it is a fork of, have ever sent, which builds the
same windows again. Their numbers come from the client's slot, so the runs take turns in one slot.
`window_host/tk_connection.py` is the other end.
"""

import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import wait
from threading import Lock
from typing import NamedTuple, TypeVar

from ttt._subjects.runtimes.python.window_host.messages import address_of

Answer = TypeVar("Answer")

_PAST_REAL_DISPLAYS = 50_000
_CHUNK = 1 << 16
_PACKET, _HEADER = 32, 4  # bytes. The header of a reply has the number of its request
_SECONDS_TO_REPLAY = 60


class History(NamedTuple):
    """What one run has said to the server. A run waits for a reply before it rests."""

    requests: bytes = b""
    last_reply: bytes = b""


class Relay:
    def __init__(self, real_display: str) -> None:
        self.display = f"unix/:{int(real_display.removeprefix(':')) + _PAST_REAL_DISPLAYS}"
        self._real_display = real_display
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(address_of(self.display))
        self._listener.listen()
        self._server = self._take_the_slot()
        self._thread = ThreadPoolExecutor(1)
        self._lock = Lock()

    def serve(self, history: History, ask: Callable[[], Answer]) -> tuple[Answer, History]:
        """Gives a run the display for as long as `ask` takes."""
        with self._lock:
            asking, done = socket.socketpair()
            with asking:
                later = self._thread.submit(self._serve, history, done)
                answer = ask()
            return answer, later.result()

    def close(self) -> None:
        self._thread.shutdown(wait=False)
        self._listener.close()
        self._server.close()

    def _take_the_slot(self) -> socket.socket:
        """The server gives each client the lowest slot that is free."""
        server = socket.socket(socket.AF_UNIX)
        server.connect(address_of(self._real_display))
        server.settimeout(_SECONDS_TO_REPLAY)
        return server

    def _serve(self, history: History, done: socket.socket) -> History:
        with done:
            if self._listener not in wait([self._listener, done]):
                return history
            try:
                with self._listener.accept()[0] as client:
                    self._replay(history)
                    return self._pass_on(client, history, done)
            finally:
                with self._server as server:
                    server.shutdown(socket.SHUT_WR)
                    while server.recv(_CHUNK):  # until it has freed the slot
                        pass
                self._server = self._take_the_slot()

    def _replay(self, history: History) -> None:
        """Tk has had the replies already, so they are dropped."""
        self._server.sendall(history.requests)
        last = b""
        while last[:_HEADER] != history.last_reply[:_HEADER]:
            received = self._server.recv(_CHUNK)
            if not received:
                raise ConnectionError("The X server has stopped.")
            last = (last + received)[-_PACKET:]

    def _pass_on(self, client: socket.socket, history: History, done: socket.socket) -> History:
        requests, last = [history.requests], history.last_reply
        while done not in (ready := wait([client, self._server, done])):
            source, sink = (client, self._server) if client in ready else (self._server, client)
            data = source.recv(_CHUNK)
            if not data:
                break
            sink.sendall(data)
            if source is client:
                requests.append(data)
            else:
                last = (last + data)[-_PACKET:]
        return History(b"".join(requests), last)
