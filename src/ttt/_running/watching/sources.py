"""Notices the sources of chance that can be neither enumerated nor followed."""

import os
import random
import subprocess
import sys
from typing import Any

from ttt._running.watching import origins
from ttt._running.watching.patching import announce
from ttt._running.watching.watcher import Cause, watcher

_ENTROPY = "os.urandom or secrets"
_ENTROPY_FILES = ("/dev/urandom", "/dev/random")
_OTHER_WORLDS = {
    "os.fork": "another process",
    "_winapi.CreateNamedPipe": "another process",
    "socket.connect": "the network",
}


def _used(source: str) -> None:
    if origins.own_caller():
        watcher.steered(Cause(source))


def _is_in_memory(database: Any) -> bool:
    name = str(database)
    return not name or ":memory:" in name or "mode=memory" in name


def _started_program(*_: Any, stdout: Any = None, **__: Any) -> None:
    kept_running = origins.is_own(origins.caller().f_code.co_filename)  # and not by `run`
    if stdout == subprocess.PIPE and (kept_running or not watcher.loading):
        _used("another program (verify that one itself, with --cmd)")


def install() -> None:
    def audited(event: str, args: tuple[Any, ...]) -> None:
        if event == "builtins.id":
            if origins.is_own(sys._getframe(1).f_code.co_filename):
                watcher.steered(Cause("id()"))
        elif event == "open" and args[0] in _ENTROPY_FILES:
            _used(args[0])
        elif event == "sqlite3.connect" and _is_in_memory(args[0]) and not watcher.whole_program:
            _used("a database in memory")
        elif event == "os.putenv" and not (watcher.loading or watcher.whole_program):
            _used("an environment variable that it sets")
        elif event in _OTHER_WORLDS and not watcher.loading:
            _used(_OTHER_WORLDS[event])

    for holder, name in (
        (os, "urandom"),
        (os, "getrandom"),
        (random.SystemRandom, "random"),
        (random.SystemRandom, "getrandbits"),
        (random.SystemRandom, "randbytes"),
    ):
        announce(holder, name, lambda *_, **__: _used(_ENTROPY))
    announce(os, "getloadavg", lambda: _used("the state of the machine"))
    announce(subprocess.Popen, "__init__", _started_program)
    sys.addaudithook(audited)
