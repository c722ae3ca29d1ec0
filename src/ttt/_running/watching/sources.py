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
_OWN_FILE = "a file that it both writes and reads"
_CODE = (".py", ".pyw", ".pyc")
_OTHER_WORLDS = {
    "os.fork": "another process",
    "_winapi.CreateNamedPipe": "another process",
    "socket.connect": "the network",
}


def _used(source: str) -> None:
    if origins.own_caller():
        watcher.steered(Cause(source))


class _Files:
    """A file that the engine writes, and looks at as well, is a memory that outlives a process."""

    def __init__(self) -> None:
        self._written: set[str] = set()
        self._looked_at: set[str] = set()

    def opened(self, name: Any, flags: int) -> None:
        if name in _ENTROPY_FILES:
            _used(name)
        if not flags & os.O_WRONLY and (path := self.examined(name)):
            self._looked_at.add(path)
        if flags & (os.O_WRONLY | os.O_RDWR) and (path := _path_of(name)):
            self._written.add(path)
            if path in self._looked_at:
                _used(_OWN_FILE)

    def examined(self, name: Any = None, *_: Any, **__: Any) -> str | None:
        """Its contents, its size, its age, or whether it is there at all."""
        if path := _path_of(name):
            watcher.has_looked_at_a_file = True
            if not watcher.loading:  # a table that is made once, and then loaded, stays the same
                self._looked_at.add(path)
                if path in self._written:
                    _used(_OWN_FILE)
        return path

    def listed(self, folder: Any) -> None:
        for path in list(self._written):
            if isinstance(folder, str) and os.path.dirname(path) == os.path.abspath(folder):
                self.examined(path)


def _path_of(name: Any) -> str | None:
    """None for a file that holds nothing that the engine could remember."""
    if watcher.whole_program or not isinstance(name, str | os.PathLike):
        return None
    if origins.only_displays(origins.caller()) or not origins.own_caller():
        return None
    path = os.path.abspath(name)
    return None if str(path).lower().endswith(_CODE) else path


def _started_program(*_: Any, stdout: Any = None, **__: Any) -> None:
    kept_running = origins.is_own(origins.caller().f_code.co_filename)  # and not by `run`
    if stdout == subprocess.PIPE and (kept_running or not watcher.loading):
        _used("another program (verify that one itself, with --cmd)")


def install() -> None:
    files = _Files()

    def audited(event: str, args: tuple[Any, ...]) -> None:
        if event == "builtins.id":
            if origins.is_own(sys._getframe(1).f_code.co_filename):
                watcher.steered(Cause("id()"))
        elif event == "open":
            files.opened(args[0], args[2])
        elif event in ("os.listdir", "os.scandir"):
            files.listed(args[0] or ".")
        elif event == "sqlite3.connect":  # one in memory cannot be looked into either
            files.opened(args[0], os.O_RDWR)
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
    announce(os, "stat", files.examined)
    announce(subprocess.Popen, "__init__", _started_program)
    sys.addaudithook(audited)
