"""Cleans up after a ttt that was killed: it ends the processes, and removes the folders.

The guard is a shell, which costs almost nothing while it waits. It reads ttt's notes until ttt is
gone, and then runs this module on them.
"""

import atexit
import json
import os
import shutil
import signal
import subprocess
import sys
import uuid
from contextlib import suppress
from typing import Literal

from ttt._running.system.relatives import kill_relatives
from ttt._running.this_process import once

_SCRIPT = """
notes=$(cat)
printf '%s\\n' "$notes" | "$0" -P -m ttt._running.system.guard "$1"
"""


class Guard:
    def __init__(self) -> None:
        # Each family has a variable of this name in its environment, and hands it down.
        self.variable = f"TTT_FAMILY_{uuid.uuid4().hex[:12]}"
        self.leaders: set[int] = set()
        self._owner = os.getpid()
        self._shell = subprocess.Popen(
            ["/bin/sh", "-c", _SCRIPT, sys.executable, self.variable],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,  # out of reach of whatever kills ttt's own group
        )
        atexit.register(self._dismiss)

    def add_leader(self, leader: int) -> None:
        self.leaders.add(leader)
        self._note("started", leader)

    def drop_leader(self, leader: int) -> None:
        self.leaders.discard(leader)
        self._note("ended", leader)

    def add_folder(self, folder: str) -> None:
        self._note("folder", folder)

    def _note(self, kind: Literal["started", "ended", "folder"], what: int | str) -> None:
        assert self._shell.stdin
        with suppress(OSError, ValueError):  # ttt can do without a guard that is gone
            self._shell.stdin.write(json.dumps([kind, what]).encode() + b"\n")

    def _dismiss(self) -> None:
        """If an interrupt kept ttt from closing some family, the guard does that first."""
        if os.getpid() != self._owner:
            return
        with self._shell, suppress(OSError):
            if not self.leaders:
                os.killpg(self._shell.pid, signal.SIGKILL)


guard = once(Guard)


def _clean_up(variable: str) -> None:
    leaders, folders = set(), []
    for kind, what in map(json.loads, filter(str.strip, sys.stdin)):
        if kind == "started":
            leaders.add(what)
        elif kind == "ended":
            leaders.discard(what)
        else:
            folders.append(what)
    kill_relatives(leaders, (), lambda environment: variable in environment)
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _clean_up(sys.argv[1])
