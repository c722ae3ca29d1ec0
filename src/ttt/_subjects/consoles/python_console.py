"""Plays a Python program through its console host. It needs no terminal, so it works on Windows."""

import copy
import json
import os
from collections.abc import Collection
from itertools import count
from pathlib import Path
from weakref import WeakSet

from ttt._model.arguments import EngineArguments
from ttt._model.errors import GaveUp
from ttt._model.obstacles.of_programs import MayBeOurDoing, UsesUnseenSource
from ttt._processes.process import Silent
from ttt._subjects.consoles.console import ConsoleScreen, ConsoleSession, flooded, timed_out
from ttt._subjects.programs.screen import Action, Keypad, Rolls, Seen, Session
from ttt._subjects.python_process import CAN_FORK, PythonProcess, host_command
from ttt._subjects.runtimes.python.console_host.messages import Report, Request
from ttt._subjects.workspace.trouble import file_trouble_in
from ttt._subjects.workspace.workspaces import Workspaces


class PythonScreen(ConsoleScreen):
    most_sessions = 100 if CAN_FORK else 1

    def __init__(
        self,
        workspaces: Workspaces,
        entry: Path,
        literals: Collection[str],
        arguments: EngineArguments,
    ) -> None:
        super().__init__(literals)
        self.entry = entry
        self.arguments = arguments
        self.processes: WeakSet[PythonProcess] = WeakSet()
        self._workspaces = workspaces
        self._hash_seeds = count(1)

    def start(self, script: str, keypad: Keypad | None = None, faithful: bool = False) -> Session:
        """Python orders a set of strings by its hash seed, so that is not always the same."""
        environment = {"PYTHONHASHSEED": str(next(self._hash_seeds) if faithful else 0)}
        process = PythonProcess(host_command("console_host"), self._workspaces, environment)
        session = _PythonSession(self, process)
        try:
            session.ask(Request(str(self.entry), script, self.arguments.most_branches))
        except BaseException:
            session.close()
            raise
        return session

    def close(self) -> None:
        for process in list(self.processes):
            process.kill()


class _PythonSession(ConsoleSession):
    def __init__(self, screen: PythonScreen, process: PythonProcess) -> None:
        super().__init__(screen.literals)
        self._screen = screen
        self._process = process
        screen.processes.add(process)

    def act(self, action: Action, script: str) -> Seen:
        if self.seen.state != "waiting":
            return self.after_the_end()
        return self.ask(Request(action, script))

    def ask(self, request: Request) -> Seen:
        self._process.send(json.dumps(request).encode())
        report = self._receive()
        if report.state == "flooded":
            raise flooded()
        error = report.error.replace(f"{self._screen.entry.parent}{os.sep}", "")
        doubt = MayBeOurDoing(report.doubt) if report.doubt else None
        source = UsesUnseenSource(report.unseen_source) if report.unseen_source else None
        seen = Seen(
            report.state,
            text=report.printed,
            rolls=Rolls(tuple(report.widths), report.script, report.capped, source),
            error=error,
            excuse=file_trouble_in(error) or doubt,
        )
        return self.record(seen)

    def _receive(self) -> Report:
        timeout = self._screen.arguments.timeout
        try:
            line = self._process.receive(timeout)
        except Silent:
            raise timed_out(timeout) from None
        if not line:
            raise GaveUp("Its process died without a word. It may need more memory.")
        return Report(*json.loads(line))

    def fork(self) -> Session | None:
        process = self._process.fork() if self.seen.state == "waiting" else None
        if process is None:
            return None
        twin = copy.copy(self)
        twin._process = process
        self._screen.processes.add(process)
        return twin

    def close(self) -> None:
        self._process.close()
