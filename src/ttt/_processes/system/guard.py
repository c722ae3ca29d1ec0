"""Cleans up after a ttt that was killed: it ends the processes, and removes the folders.

The guard is a shell, which costs almost nothing while it waits. Its input ends when ttt is gone.
It then runs this module on the notes that ttt has left in a file with no name.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import uuid
from contextlib import suppress
from typing import BinaryIO, Literal

import psutil

from ttt._processes.system.relatives import kill_relatives
from ttt._processes.this_process import at_exit, once

_SCRIPT = 'read nothing; exec "$0" -P -m ttt._processes.system.guard "$@"'


class Guard:
    def __init__(self) -> None:
        # Each group has a variable of this name in its environment, and hands it down.
        self.variable = f"TTT_GROUP_{uuid.uuid4().hex[:12]}"
        self.leaders: set[int] = set()
        self._notes = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._shell = subprocess.Popen(
            ["/bin/sh", "-c", _SCRIPT, sys.executable, self.variable, str(self._notes.fileno())],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[self._notes.fileno()],
            start_new_session=True,  # out of reach of whatever kills ttt's own group
        )
        at_exit(self._dismiss)

    def add_leader(self, leader: int) -> None:
        self.leaders.add(leader)
        self._note("started", leader)

    def drop_leader(self, leader: int) -> None:
        self.leaders.discard(leader)
        self._note("ended", leader)

    def add_folder(self, folder: str) -> None:
        self._note("folder", folder)

    def _note(self, kind: Literal["started", "ended", "folder"], what: int | str) -> None:
        with suppress(OSError, ValueError):  # the disk is full, or ttt is ending
            self._notes.write(json.dumps([kind, what]).encode() + b"\n")

    def _dismiss(self) -> None:
        """If an interrupt kept ttt from closing some group, the guard does that first."""
        with self._notes, self._shell:
            if not self.leaders:
                self._shell.kill()


guard = once(Guard)


def _clean_up(variable: str, notes: BinaryIO) -> None:
    notes.seek(0)
    leaders, folders = set(), []
    for kind, what in map(json.loads, notes):
        if kind == "started":
            leaders.add(what)
        elif kind == "ended":
            leaders.discard(what)
        else:
            folders.append(what)
    kill_relatives(leaders, lambda environment: variable in environment, psutil.pids)
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    with open(int(sys.argv[2]), "rb") as file:
        _clean_up(sys.argv[1], file)
