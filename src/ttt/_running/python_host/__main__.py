"""Answers the parent's requests: a line of JSON in, a line of JSON out for each run."""

import _thread
import json
import os
import signal
import sys
from time import sleep
from typing import Any

from ttt._model.errors import TttError
from ttt._running.python_host.plain import PlainHost


def _end_with_parent(parent: int) -> None:
    """A parent that is killed outright cannot stop a hanging engine."""
    while os.getppid() == parent:
        sleep(0.5)
    os.killpg(0, signal.SIGKILL)


def _host(request: dict[str, Any]) -> PlainHost:
    if request["kind"] in ("built-in", "stored"):
        return PlainHost(request)
    from ttt._running.python_host.watched import WatchedHost

    return WatchedHost(request)


def serve(requests: int, replies: int) -> None:
    def reply(line: str) -> None:
        data = line.encode() + b"\n"
        while data:
            data = data[os.write(replies, data) :]

    for pipe in (requests, replies):
        os.set_inheritable(pipe, False)
    _thread.start_new_thread(_end_with_parent, (os.getppid(),))
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    reply("{}")
    with open(requests, encoding="utf-8") as lines:
        try:
            host = _host(json.loads(next(lines)))
            reply(json.dumps(host.description))
        except TttError as error:
            reply(json.dumps({"error": str(error)}))
            return
        for request in map(json.loads, lines):
            for line in getattr(host, request.pop("do"))(**request):
                reply(line)


serve(int(sys.argv.pop(1)), int(sys.argv.pop(1)))
