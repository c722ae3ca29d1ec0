"""Answers ttt's requests, until its input ends."""

import sys

from ttt._model.errors import TttError
from ttt._subjects.runtimes import protocol
from ttt._subjects.runtimes.python.function_host.plain import PlainHost
from ttt._subjects.runtimes.python.function_host.values import sendable
from ttt._subjects.runtimes.python.line import Line


def _host_for(load: protocol.Load) -> PlainHost:
    if load.kind in ("built-in", "stored"):
        return PlainHost(load)
    # Imported here, so that ttt's own engines start without it.
    from ttt._subjects.runtimes.python.function_host.host import Host

    return Host(load)


def serve(line: Line) -> None:
    def send(message: protocol.Message) -> None:
        line.send(protocol.encode(message))

    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    send(protocol.Message())
    try:
        host = _host_for(protocol.decode_load(line.receive()))
    except TttError as error:
        send(protocol.Loaded(error=sendable(str(error))))
        return
    send(host.loaded)
    while request := line.receive():
        for reply in host.replies_to(protocol.decode_request(request)):
            send(reply)


# It stays open while Python runs its exit handlers: ttt kills a host whose replies have ended.
_line = Line()
serve(_line)
