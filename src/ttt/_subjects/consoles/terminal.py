"""Plays an executable or a command through a pseudo-terminal, on Linux.

`shim.c`, which is loaded into it, takes its time of day from TTT_SEED. It adds a line to the file
TTT_NOTES for each thing that it sees:

    loaded           it is in place
    uses WHAT        a source of chance that cannot be enumerated
    reads WHAT       the same, unless the value only seeds a generator
    seeds            which it has just done
"""

import os
import re
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from multiprocessing.connection import wait
from pathlib import Path
from typing import NamedTuple

from ttt._model.arguments import EngineArguments
from ttt._model.errors import GaveUp
from ttt._model.obstacles.of_programs import NotWatched, UsesUnseenSource
from ttt._processes.process_tree import ProcessTree
from ttt._processes.system import KILLED, describe_status
from ttt._processes.temporary import temporary_folder
from ttt._subjects.consoles.console import ConsoleScreen, ConsoleSession, flooded, timed_out
from ttt._subjects.consoles.text import plain
from ttt._subjects.consoles.waiting import Waiting
from ttt._subjects.programs.screen import Action, Keypad, Rolls, Seen, Session
from ttt._subjects.runtimes.console_messages import MOST_OUTPUT
from ttt._subjects.workspace.trouble import file_trouble_in
from ttt._subjects.workspace.workspaces import Workspaces

_FIRST_WAIT, _LONGEST_WAIT = 0.001, 0.05  # seconds between looks at a silent program
_TRACE = re.compile(r"^(\s+at |Traceback)", re.MULTILINE)  # of node, Java or Python


class Launch(NamedTuple):
    """How to start a program that has been built."""

    command: Sequence[str]
    environment: Mapping[str, str]
    failure_is_a_crash: bool = True  # in C, any status may mean that all went well
    needs_the_shim: bool = False  # without it, there is no proof
    assumptions: tuple[str, ...] = ()


class TerminalScreen(ConsoleScreen):
    def __init__(
        self,
        build: Callable[[Path], Launch],
        workspaces: Workspaces,
        literals: Collection[str],
        arguments: EngineArguments,
    ) -> None:
        """`build` is given an empty folder, for what it makes."""
        super().__init__(literals)
        self.workspaces, self.arguments = workspaces, arguments
        self.trees: set[ProcessTree] = set()
        self._temporary = temporary_folder()
        self.workshop = Path(self._temporary.name)  # for what is built, and the shim's notes
        with self.closed_on_error():
            self.launch = build(self.workshop)
        self.assumptions = self.launch.assumptions

    def start(self, script: str, keypad: Keypad | None = None, faithful: bool = False) -> Session:
        return _TerminalSession(self, script)

    def close(self) -> None:
        for tree in list(self.trees):
            tree.kill()
        self._temporary.cleanup()


def _open_terminal() -> tuple[int, int]:
    import termios  # there is none on Windows

    ours, its = os.openpty()
    settings = termios.tcgetattr(its)
    settings[3] &= ~termios.ECHO
    termios.tcsetattr(its, termios.TCSANOW, settings)
    termios.tcsetwinsize(its, (50, 120))
    return ours, its


class _TerminalSession(ConsoleSession):
    def __init__(self, screen: TerminalScreen, script: str) -> None:
        super().__init__(screen.literals)
        self._screen = screen
        self._is_watched = not screen.launch.needs_the_shim
        self._workspace = screen.workspaces.take()
        self._owned = ExitStack()
        self._owned.callback(screen.workspaces.give_back, self._workspace)
        self._ours, self._its = _open_terminal()
        # Only one game runs in a workspace at a time, so the next one there can have this file.
        self._notes_path = f"{screen.workshop}/notes-{id(self._workspace)}"
        self._notes = os.open(self._notes_path, os.O_RDWR | os.O_CREAT | os.O_TRUNC)
        for descriptor in (self._ours, self._its, self._notes):
            self._owned.callback(os.close, descriptor)
        with self.closed_on_error():
            self._begin(script)

    def _begin(self, script: str) -> None:
        launch = self._screen.launch
        start = self._workspace.start(launch.command)
        environment = {
            **start.env,
            "TERM": "xterm",
            "TTT_SEED": script.removeprefix("s")[:9] if script.startswith("s") else "0",
            "TTT_NOTES": self._notes_path,
            **launch.environment,
        }
        its = self._its
        self._tree = ProcessTree(
            start.command, cwd=start.cwd, env=environment, stdin=its, stdout=its, stderr=its
        )
        self._owned.enter_context(self._tree)
        self._screen.trees.add(self._tree)
        self._owned.callback(self._screen.trees.discard, self._tree)
        self._is_waiting = Waiting(self._tree.leader.pid, os.ttyname(its))
        self._settle("", script)

    def act(self, action: Action, script: str) -> Seen:
        if self.seen.state != "waiting":
            return self.after_the_end()
        os.write(self._ours, action.encode() + b"\n")
        return self._settle(action, script)

    def _settle(self, action: Action, script: str) -> Seen:
        printed, status = self._wait_until_at_rest()
        self._workspace.require_nothing_missed()
        text = self._workspace.in_users_terms(plain(printed.decode(errors="replace")))
        text = text.removeprefix(f"{action}\n") if action else text  # it may echo what is typed
        seen = Seen("waiting" if status is None else "ended", text=text, rolls=self._rolls(script))
        if status in KILLED:
            raise GaveUp(f"Its process {describe_status(status)}. It may need more memory.")
        if status and (status < 0 or self._screen.launch.failure_is_a_crash):
            error = f"{text[-1500:].strip()}\nIts process {describe_status(status)}."
            only_a_status = status > 0 and not _TRACE.search(text)
            seen = seen._replace(state="crashed", error=error.strip(), only_a_status=only_a_status)
            seen = seen._replace(excuse=file_trouble_in(text))
        return self.record(seen)

    def _wait_until_at_rest(self) -> tuple[bytes, int | None]:
        deadline = time.monotonic() + self._screen.arguments.timeout
        printed, pause = bytearray(), _FIRST_WAIT
        while time.monotonic() < deadline:
            has_printed = self._read_into(printed, pause)
            status = self._tree.poll()
            if status is not None or (not wait([self._its], 0) and self._is_waiting()):
                self._read_into(printed, 0)
                return bytes(printed), status
            pause = _FIRST_WAIT if has_printed else min(2 * pause, _LONGEST_WAIT)
        raise timed_out(self._screen.arguments.timeout)

    def _read_into(self, printed: bytearray, seconds: float) -> bool:
        length = len(printed)
        while wait([self._ours], seconds):
            printed += os.read(self._ours, 1 << 16)
            seconds = 0
            if len(printed) > MOST_OUTPUT:
                raise flooded()
        return len(printed) > length

    def _rolls(self, script: str) -> Rolls:
        notes = os.read(self._notes, MOST_OUTPUT).decode().splitlines()
        sources: list[str] = []
        readings: list[str] = []  # a seed may be made of one reading of each kind
        for note in notes:
            kind, _, what = note.partition(" ")
            if kind == "seeds":
                readings.clear()
            elif kind == "reads" and what not in readings:
                readings.append(what)
            elif kind in ("uses", "reads"):
                sources.append(what)
        self._is_watched |= "loaded" in notes
        is_a_seed = script.startswith("s") and not self.texts
        source = next(iter(sources + readings), None)
        unseen = UsesUnseenSource(source) if source else None
        return Rolls(
            script=script if is_a_seed else "",
            unenumerated=unseen if self._is_watched else NotWatched(),
        )

    def close(self) -> None:
        self._owned.close()
