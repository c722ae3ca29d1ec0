"""Plays a tkinter or pygame program, each run in a process of its own."""

import copy
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import count
from pathlib import Path
from threading import Lock
from typing import TypeVar

import msgspec

from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp, Hung
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_screens import RaisedInAStandIn
from ttt._processes.process import Silent
from ttt._subjects.finding import source_of, with_imports
from ttt._subjects.host_process import HostProcess, host_command
from ttt._subjects.pointing.instance import Instance
from ttt._subjects.pointing.screen import PointerScreen
from ttt._subjects.runtimes.pointer_messages import Command, Report, Setup
from ttt._subjects.runtimes.python.window_host.messages import (
    KEYS_VARIABLE,
    RELAY_VARIABLE,
    Launch,
    WindowReport,
)
from ttt._subjects.windows.display import hidden_display
from ttt._subjects.windows.relay import History, Relay
from ttt._subjects.workspace.trouble import file_trouble_in
from ttt._subjects.workspace.workspaces import Workspaces

Answer = TypeVar("Answer")

_SECONDS_TO_START = 120
_READS_KEYS = re.compile(r"KEY|\bK_|TEXTINPUT|\.(key|unicode|scancode)\b|pygame_\w+")
_ENVIRONMENT = {
    "SDL_VIDEODRIVER": "dummy",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
}


class WindowScreen(PointerScreen):
    most_jobs = 16
    assumptions = (
        "The program's timers were run without waiting, and its moves do not depend on the time.",
    )

    def __init__(
        self,
        program: Path,
        toolkits: Sequence[str],
        workspaces: Workspaces,
        arguments: EngineArguments,
    ) -> None:
        """The first of the `toolkits` has the window."""
        super().__init__(arguments.most_branches)
        self.program = program.resolve()
        self.timeout = arguments.timeout
        self._workspaces = workspaces
        self._toolkits = toolkits
        authority = os.environ.get("XAUTHORITY", os.path.expanduser("~/.Xauthority"))
        self._environment = _ENVIRONMENT | {"XAUTHORITY": authority}
        sources = map(source_of, with_imports(program, program.parent))
        if any(map(_READS_KEYS.search, sources)):
            self._environment[KEYS_VARIABLE] = "1"
        self._lock = Lock()
        self._hash_seeds = count(1)
        self._relay: Relay | None = None
        with ExitStack() as owned:
            if toolkits[0] == "tkinter":
                self._environment |= owned.enter_context(hidden_display())
            if "TTT_OWN_DISPLAY" in self._environment and sys.platform == "linux":
                self._relay = owned.enter_context(closing(Relay(self._environment["DISPLAY"])))
                self._environment[RELAY_VARIABLE] = self._relay.display
            self._first, self._history = self.with_display(History(), self._new_process)
            owned.callback(self._first.close)  # on Linux, each run is a fork of that one
            owned.callback(self._first.kill)
            self._owned = owned.pop_all()
        if not self._can_fork:
            self._relay = None
        self.forks = self._can_fork and sys.platform == "linux"

    def new_instance(self, setup: Setup) -> Instance:
        """Python orders a set of strings by its hash seed, so each faithful run has its own."""
        with self._lock:
            process, history = None if setup.faithful else self._first.fork(), self._history
        if process is None:
            seed = next(self._hash_seeds) if setup.faithful else 0
            process, history = self.with_display(History(), partial(self._new_process, seed))
        return _WindowInstance(self, process, history, setup)

    def with_display(self, history: History, ask: Callable[[], Answer]) -> tuple[Answer, History]:
        return self._relay.serve(history, ask) if self._relay else (ask(), history)

    def close(self) -> None:
        self._owned.close()

    def _new_process(self, hash_seed: int = 0) -> HostProcess:
        command = [*host_command("window_host"), *self._toolkits]
        environment = self._environment | {"PYTHONHASHSEED": str(hash_seed)}
        process = HostProcess(command, self._workspaces, environment)
        with ExitStack() as owned, suppress(Silent):
            owned.enter_context(process)
            if greeting := process.receive(_SECONDS_TO_START):
                self._can_fork = msgspec.json.decode(greeting)
                owned.pop_all()
                return process
        raise BadInput(
            f"It needs {self._toolkits[0]}, which cannot be imported by {sys.executable}. "
            "Install it for that Python."
        )


class _WindowInstance(Instance):
    def __init__(
        self, screen: WindowScreen, process: HostProcess, history: History, setup: Setup
    ) -> None:
        self._screen, self._process, self._history, self._setup = screen, process, history, setup
        self._excuse: Obstacle | None = None

    def perform(self, command: Command) -> Report:
        launch = Launch(str(self._screen.program), self._setup, command)
        request = launch if command.kind == "start" else command
        report = self._ask(request, WindowReport, self._screen.timeout)
        ours = RaisedInAStandIn() if report.error_may_be_ours else None
        self._excuse = self._excuse or file_trouble_in(report.error) or ours
        return report

    def withheld(self) -> Obstacle | None:
        return self._excuse

    def picture(self) -> bytes:
        return self._ask(None, bytes, _SECONDS_TO_START)

    def fork(self) -> "_WindowInstance | None":
        process = self._process.fork()
        if process is None:
            return None
        twin = copy.copy(self)
        twin._process = process
        return twin

    def close(self) -> None:
        self._process.close()

    def _ask(self, request: object, kind: type[Answer], timeout: float) -> Answer:
        def ask() -> Answer:
            self._process.send(msgspec.json.encode(request))
            if line := self._process.receive(timeout):
                return msgspec.json.decode(line, type=kind)
            raise GaveUp("The program's process ended abruptly. Run it yourself to see why.")

        try:
            answer, self._history = self._screen.with_display(self._history, ask)
        except Silent:
            raise Hung(f"The program was still busy after {timeout:g} s.") from None
        return answer
