"""Notices the sources of chance that can be neither enumerated nor tainted."""

import os
import random
import subprocess
import sys
import traceback
from multiprocessing.process import BaseProcess
from typing import Any

from ttt._subjects.runtimes.python.chance import origins
from ttt._subjects.runtimes.python.chance.patching import announce
from ttt._subjects.runtimes.python.chance.watcher import watcher

_ENTROPY = "os.urandom or secrets"
_ENTROPY_FILES = ("/dev/urandom", "/dev/random")
_OTHER_WORLDS = {
    "os.fork": "another process",
    "_winapi.CreateNamedPipe": "another process",
    "socket.connect": "the network",
}


def _used(source: str) -> None:
    if origins.own_caller():
        watcher.note_source(source)


def _for_fonts() -> bool:
    """pygame asks the system for its fonts, which can only change how text looks."""
    frames = traceback.walk_stack(None)
    return any(frame.f_globals.get("__name__") == "pygame.sysfont" for frame, _ in frames)


def _started_program(*_: Any, stdout: Any = None, **__: Any) -> None:
    kept_running = origins.is_own(origins.caller().f_code.co_filename)  # and not by `run`
    if stdout == subprocess.PIPE and (kept_running or not watcher.loading) and not _for_fonts():
        _used("another program (verify that one itself, with --cmd)")


def install() -> None:
    def audited(event: str, args: tuple[Any, ...]) -> None:
        if event == "builtins.id":
            if origins.is_own(sys._getframe(1).f_code.co_filename):
                watcher.note_source("id()")
        elif event == "open" and args[0] in _ENTROPY_FILES:
            _used(args[0])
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
    announce(BaseProcess, "start", lambda _: _used("another process"))
    sys.addaudithook(audited)
