"""Plays a Python program through `python_host`. It needs no terminal, so it works on Windows."""

import copy
import json
import os
import signal
import socket
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Literal

from ttt._model.arguments import EngineArguments
from ttt._model.errors import GaveUp
from ttt._model.obstacles.of_programs import MayBeOurDoing, UsesUnseenSource
from ttt._programs.consoles.console import (
    MOST_OUTPUT,
    ConsoleScreen,
    ConsoleSession,
    flooded,
    timed_out,
)
from ttt._programs.consoles.python_messages import Report, Request
from ttt._programs.screen import Action, Keypad, Rolls, Seen, Session
from ttt._running.process import Ended, Process, Silent
from ttt._running.workspace.trouble import file_trouble_in
from ttt._running.workspace.workspace import Workspace
from ttt._running.workspace.workspaces import Workspaces

_HOST = (sys.executable, "-P", "-m", "ttt._programs.consoles.python_host")


class _Family:
    """A freshly started host and its forks. It ends when the last of them is closed."""

    def __init__(self, workspace: Workspace, hash_seed: int) -> None:
        self.members = 1
        self.lock = Lock()
        self._forks, its_end = socket.socketpair()
        command, cwd, env = workspace.start(_HOST)
        with its_end:
            self.process = Process(
                command,
                own_pipes=True,
                max_line=16 * MOST_OUTPUT,
                cwd=cwd,
                env={**env, "PYTHONHASHSEED": str(hash_seed), "TTT_FORKS": str(its_end.fileno())},
                pass_fds=[its_end.fileno()] if hasattr(os, "fork") else [],
            )

    def connect_fork(
        self, parent: "_PythonSession", workspace: Workspace, timeout: float
    ) -> socket.socket:
        with self.lock:
            parent.send(Request("fork", workspace.entrance.as_text()))
            self._forks.settimeout(timeout)
            try:
                _, descriptors, *_ = socket.recv_fds(self._forks, 1, 1)
            except TimeoutError:
                raise timed_out(timeout) from None
            if not descriptors:
                raise self.why_it_died()
            self.members += 1
        channel = socket.socket(fileno=descriptors[0])
        channel.settimeout(timeout)
        return channel

    def why_it_died(self) -> GaveUp:
        unknown = GaveUp("Its process died without a word. It may need more memory.")
        return self.process.tree.why_stopped or unknown

    def close(self, patience: float) -> None:
        self.process.close(patience)
        self._forks.close()


class PythonScreen(ConsoleScreen):
    most_sessions = 100

    def __init__(
        self,
        workspaces: Workspaces,
        entry: Path,
        literals: Collection[str],
        arguments: EngineArguments,
        begin: Literal["program", "function"] = "program",
    ) -> None:
        super().__init__(literals)
        self.workspaces = workspaces
        self.entry = entry
        self._begin = begin
        self.arguments = arguments
        self._families: set[_Family] = set()
        self._faithful_starts = 0

    def start(self, script: str, keypad: Keypad | None = None, faithful: bool = False) -> Session:
        """Python orders a set of strings by its hash seed, so that is not always the same."""
        self._faithful_starts += faithful
        workspace = self.workspaces.take()
        family = _Family(workspace, self._faithful_starts if faithful else 0)
        self._families.add(family)
        session = _PythonSession(self, family, workspace)
        try:
            session.ask(Request(self._begin, str(self.entry), script, self.arguments.most_branches))
        except BaseException:
            session.close()
            raise
        return session

    def release(self, family: _Family, patience: float) -> None:
        with family.lock:
            family.members -= 1
            if family.members > 0:
                return
        self._families.discard(family)
        family.close(patience)

    def close(self) -> None:
        for family in list(self._families):
            family.process.kill()


class _PythonSession(ConsoleSession):
    def __init__(self, screen: PythonScreen, family: _Family, workspace: Workspace) -> None:
        super().__init__(screen.literals)
        self._workspace = workspace
        self._screen = screen
        self._family = family
        self._timeout = screen.arguments.timeout
        self._channel: socket.socket | None = None  # only a fork has one
        self._report = Report("waiting")
        self._is_busy = False
        self._is_closed = False

    def act(self, action: Action, script: str) -> Seen:
        if self.seen.state != "waiting":
            return self.after_the_end()
        return self.ask(Request("type", action, script))

    def ask(self, request: Request) -> Seen:
        self._is_busy = True
        self.send(request)
        report = self._report = self._receive()
        self._is_busy = False
        if report.state == "flooded":
            raise flooded()
        error = report.error.replace(f"{self._screen.entry.parent}{os.sep}", "")
        doubt = MayBeOurDoing(report.doubt) if report.doubt else None
        source = UsesUnseenSource(report.unseen_source) if report.unseen_source else None
        seen = Seen(
            report.state,
            text=report.printed,
            rolls=Rolls(
                tuple(report.widths), report.script, capped=report.capped, unenumerated=source
            ),
            error=error,
            interference=file_trouble_in(error) or doubt,
        )
        return self.record(seen)

    def send(self, request: Request) -> None:
        if self._channel is None:
            self._family.process.send(json.dumps(request))
            return
        with suppress(OSError):  # if it is gone, no reply will come either
            self._channel.sendall(json.dumps(request).encode() + b"\n")

    def _receive(self) -> Report:
        try:
            if self._channel is None:
                line = self._family.process.receive(self._timeout)[0]
            else:
                with self._channel.makefile("rb") as replies:
                    line = replies.readline()
        except (Silent, TimeoutError):
            raise timed_out(self._timeout) from None
        except (Ended, OSError):
            line = b""
        if not line:
            raise self._family.why_it_died()
        return Report(*json.loads(line))

    def fork(self) -> Session | None:
        if self.seen.state != "waiting" or not self._report.can_fork:
            return None
        written = self._workspace.changes()
        if written is None:
            return None
        twin = copy.copy(self)
        twin._workspace = self._screen.workspaces.take(written)
        twin._channel = self._family.connect_fork(self, twin._workspace, self._timeout)
        twin._report = self._report._replace(pid=twin._receive().pid)
        return twin

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        if self._channel:
            self._channel.close()
        if self._channel and self._is_busy:
            with suppress(ProcessLookupError):
                os.kill(self._report.pid, signal.SIGTERM)
        self._screen.release(self._family, patience=0 if self._is_busy else 1)
        if not self._is_busy:  # or it may be writing still
            self._screen.workspaces.give_back(self._workspace)
