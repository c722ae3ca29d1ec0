"""The requests that a window's process takes, and the connection that carries them as JSON."""

import socket
from typing import TypeVar

import msgspec

from ttt._programs.pointing.messages import Command, Setup

Message = TypeVar("Message")


class Launch(msgspec.Struct, tag=True):
    """What the next "start" is to run."""

    program: str
    entrance: str  # to its workspace
    setup: Setup


class Perform(msgspec.Struct, tag=True):
    """It is answered with a `Report`."""

    command: Command


class TakePicture(msgspec.Struct, tag=True):
    """It is answered with a PNG."""


class Fork(msgspec.Struct, tag=True):
    """It is answered with whether a copy was made. The copy connects to `port`."""

    port: int
    entrance: str = ""  # to the copy's workspace, once a program runs


Request = Launch | Perform | TakePicture | Fork


class Connection:
    """The process at the far end first sends its id. It ends when the connection does."""

    def __init__(self, link: socket.socket) -> None:
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._link = link
        self._lines = link.makefile("rb")

    def send(self, message: object) -> None:
        self._link.sendall(msgspec.json.encode(message) + b"\n")

    def receive(self, kind: type[Message], timeout: float | None = None) -> Message:
        """Raises EOFError or TimeoutError."""
        self._link.settimeout(timeout)
        line = self._lines.readline()
        if not line:
            raise EOFError
        return msgspec.json.decode(line, type=kind)

    def close(self) -> None:
        self._lines.close()
        self._link.close()
