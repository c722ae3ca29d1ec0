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
from ttt._programs.consoles.scratch import Scratch
from ttt._programs.screen import Action, Keypad, Rolls, Seen, Session
from ttt._running.process import Ended, Process, Silent

_HOST = (sys.executable, "-P", "-m", "ttt._programs.consoles.python_host")


class _Family:
    """A freshly started host and its forks. It ends when the last of them is closed."""

    def __init__(self, scratch: Scratch, hash_seed: int) -> None:
        self.scratch = scratch
        self.members = 1
        self.lock = Lock()
        environment = {"PYTHONHASHSEED": str(hash_seed), "TTT_HOME": str(scratch.home)}
        self.process = Process(
            _HOST, own_pipes=True, max_line=16 * MOST_OUTPUT, cwd=scratch.folder, env=environment
        )
        self._listener: socket.socket | None = None

    def connect_fork(self, parent: "_PythonSession", timeout: float) -> socket.socket:
        address = self.scratch.root / "forks"
        with self.lock:
            if self._listener is None:
                address.unlink(missing_ok=True)
                self._listener = socket.create_server(str(address), family=socket.AF_UNIX)
                self._listener.settimeout(timeout)
            parent.send(Request("fork", str(address)))
            try:
                channel, _ = self._listener.accept()
            except TimeoutError:
                raise timed_out(timeout) from None
            self.members += 1
        channel.settimeout(timeout)
        return channel

    def close(self, patience: float) -> None:
        self.process.close(patience)
        if self._listener:
            self._listener.close()


class PythonScreen(ConsoleScreen):
    most_sessions = 100

    def __init__(
        self,
        folder: Path,
        entry: Path,
        literals: Collection[str],
        arguments: EngineArguments,
        begin: Literal["program", "function"] = "program",
    ) -> None:
        super().__init__(folder, entry, literals)
        self.entry = entry
        self._begin = begin
        self.arguments = arguments
        self._idle: list[Scratch] = []
        self._families: set[_Family] = set()
        self._faithful_starts = 0

    def start(self, script: str, keypad: Keypad | None = None, faithful: bool = False) -> Session:
        """Python orders a set of strings by its hash seed, so that is not always the same."""
        self._faithful_starts += faithful
        try:
            scratch = self._idle.pop()
        except IndexError:
            scratch = self.new_scratch()
        family = _Family(scratch, self._faithful_starts if faithful else 0)
        self._families.add(family)
        session = _PythonSession(self, family)
        entry = str(scratch.place_of(self.entry))
        try:
            session.ask(Request(self._begin, entry, script, self.arguments.most_branches))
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
        family.scratch.restore()
        self._idle.append(family.scratch)

    def close(self) -> None:
        for family in list(self._families):
            family.process.kill()
        super().close()


class _PythonSession(ConsoleSession):
    def __init__(self, screen: PythonScreen, family: _Family) -> None:
        super().__init__(screen.literals)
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
        if report.has_written:  # forks share one folder, so only one of them may run at a time
            self._screen.most_jobs = 1
        source = UsesUnseenSource(report.unseen_source) if report.unseen_source else None
        seen = Seen(
            report.state,
            text=report.printed,
            rolls=Rolls(
                tuple(report.widths), report.script, capped=report.capped, unenumerated=source
            ),
            error=self._family.scratch.in_users_terms(report.error),
            interference=MayBeOurDoing(report.doubt) if report.doubt else None,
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
            raise GaveUp("Its process died without a word. It may need more memory.")
        return Report(*json.loads(line))

    def fork(self) -> Session | None:
        if self.seen.state != "waiting" or not self._report.can_fork:
            return None
        twin = copy.copy(self)
        twin._channel = self._family.connect_fork(self, self._timeout)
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
        if self._report.has_written:
            self._family.scratch.restore()
        self._screen.release(self._family, patience=0 if self._is_busy else 1)
