"""Answers the parent's requests, until its input ends."""

import os
import sys
from typing import BinaryIO

from ttt._model.errors import TttError
from ttt._running import protocol
from ttt._running.python_host.plain import PlainHost
from ttt._running.python_host.values import sendable


def _open_pipe(name: str, mode: str) -> BinaryIO:
    """ttt passes an open descriptor or, on Windows, the path of a pipe."""
    pipe: BinaryIO = open(int(name) if name.isdigit() else name, mode)  # type: ignore[assignment]  # noqa: SIM115
    os.set_inheritable(pipe.fileno(), False)
    return pipe


def _host_for(load: protocol.Load) -> PlainHost:
    if load.kind in ("built-in", "stored"):
        return PlainHost(load)
    # Imported here, so that ttt's own engines start without it.
    from ttt._running.python_host.watched import WatchedHost

    return WatchedHost(load)


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    def send(message: protocol.Message) -> None:
        replies.write(protocol.encode(message) + b"\n")
        replies.flush()

    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    send(protocol.Message())
    try:
        host = _host_for(protocol.decode_load(requests.readline()))
    except TttError as error:
        send(protocol.Loaded(error=sendable(str(error))))
        return
    send(host.loaded)
    for line in requests:
        for reply in host.replies_to(protocol.decode_request(line)):
            send(reply)


# These stay open while Python runs its exit handlers: ttt kills a host whose replies have ended.
_requests = _open_pipe(sys.argv.pop(1), "rb")
_replies = _open_pipe(sys.argv.pop(1), "wb")
serve(_requests, _replies)
