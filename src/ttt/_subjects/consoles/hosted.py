"""Plays a console game through a host inside it. That needs no terminal, so it works anywhere.

A game is cheap in one of two ways: it is a fork of an earlier one, or a warm process that has
finished one game starts the next. `runtimes/console_messages.py` has what they say.
"""

import copy
import json
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple
from weakref import WeakSet

from ttt._model.arguments import EngineArguments
from ttt._model.errors import GaveUp
from ttt._model.obstacles.of_programs import MayBeOurDoing, UsesUnseenSource
from ttt._processes.process import Silent
from ttt._processes.temporary import temporary_folder
from ttt._subjects import host_process
from ttt._subjects.consoles.console import ConsoleScreen, ConsoleSession, flooded, timed_out
from ttt._subjects.host_process import HostProcess
from ttt._subjects.programs.screen import Action, Keypad, Rolls, Seen, Session
from ttt._subjects.runtimes.console_messages import Report, Request
from ttt._subjects.workspace.trouble import file_trouble_in
from ttt._subjects.workspace.workspaces import Workspaces


class Host(NamedTuple):
    """How to start a program with its host."""

    command: Sequence[str]
    environment: Mapping[str, str] = MappingProxyType({})
    real_command: Sequence[str] = ()  # if the other takes a shortcut, such as optimising
    forks: bool = False
    enters_by_itself: bool = False  # it takes itself into its workspace
    unseen_source: str = ""  # of chance, which it may use without the host seeing it


class HostedScreen(ConsoleScreen):
    def __init__(
        self,
        build: Callable[[Path], Host],
        workspaces: Workspaces,
        entry: Path,
        literals: Collection[str],
        arguments: EngineArguments,
    ) -> None:
        """`build` is given an empty folder, for what it makes."""
        super().__init__(literals)
        self.entry, self.arguments = entry, arguments
        self.processes: WeakSet[HostProcess] = WeakSet()
        self.warm: list[HostProcess] = []  # each waits to start another game
        self._workspaces = workspaces
        self._hash_seeds = count(1)
        self._workshop = temporary_folder()
        with self.closed_on_error():
            self.host = build(Path(self._workshop.name))
        self.forks = self.host.forks and host_process.CAN_FORK

    def start(self, script: str, keypad: Keypad | None = None, faithful: bool = False) -> Session:
        process = self._new_process(real=True) if faithful else self._warm_process()
        with _HostedSession(self, process, is_real=faithful).closed_on_error() as session:
            session.ask(Request("start", script, str(self.entry)))
        return session

    def _warm_process(self) -> HostProcess:
        try:
            return self.warm.pop()
        except IndexError:
            return self._new_process(real=False)

    def _new_process(self, real: bool) -> HostProcess:
        """Python orders a set of strings by its hash seed, so that is not always the same."""
        host = self.host
        environment = {
            **host.environment,
            "TTT_MOST_BRANCHES": str(self.arguments.most_branches),
            "TTT_REAL": "1" if real else "",
            "PYTHONHASHSEED": str(next(self._hash_seeds) if real else 0),
        }
        command = (real and host.real_command) or host.command
        return HostProcess(
            command, self._workspaces, environment, host.forks, host.enters_by_itself
        )

    def close(self) -> None:
        while self.warm:
            self.warm.pop().close()
        for process in list(self.processes):
            process.kill()
        self._workshop.cleanup()


class _HostedSession(ConsoleSession):
    def __init__(self, screen: HostedScreen, process: HostProcess, is_real: bool) -> None:
        super().__init__(screen.literals)
        self._screen = screen
        self._process = process
        self._is_real = is_real
        self._can_restart = False
        self._is_closed = False
        screen.processes.add(process)

    def act(self, action: Action, script: str) -> Seen:
        if self.seen.state != "waiting":
            return self.after_the_end()
        return self.ask(Request("type", script, action))

    def ask(self, request: Request) -> Seen:
        report = self._report_after(request)
        if report.state == "flooded":
            raise flooded()
        workspace = self._process.workspace
        workspace.require_nothing_missed()
        error = workspace.in_users_terms(report.error)
        error = error.replace(f"{self._screen.entry.parent}{os.sep}", "")
        doubt = MayBeOurDoing(report.doubt) if report.doubt else None
        source = report.unseen_source or self._screen.host.unseen_source
        unseen = UsesUnseenSource(source) if source else None
        seen = Seen(
            report.state,
            text=report.printed,
            rolls=Rolls(tuple(report.widths), report.script, report.capped, unseen),
            error=error,
            excuse=file_trouble_in(error) or doubt,
            only_a_status=report.only_a_status,
        )
        return self.record(seen)

    def _report_after(self, request: Request) -> Report:
        timeout = self._screen.arguments.timeout
        self._can_restart = False
        self._process.send(request.as_line())
        try:
            line = self._process.receive(timeout)
        except Silent:
            raise timed_out(timeout) from None
        if not line:
            raise GaveUp("Its process died without a word. It may need more memory.")
        report = Report(**json.loads(line.decode(errors="replace")))
        self._can_restart = report.can_restart and not self._is_real
        return report

    def fork(self) -> Session | None:
        process = self._process.fork() if self.seen.state == "waiting" else None
        if process is None:
            return None
        twin = copy.copy(self)
        twin._process = process
        self._screen.processes.add(process)
        return twin

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        if self._can_restart and self.seen.state == "waiting":
            with suppress(GaveUp):
                self._report_after(Request("stop"))
        if self._can_restart and self._process.reset_files():
            self._screen.warm.append(self._process)
        else:
            self._process.close()
