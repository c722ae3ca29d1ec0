"""Plays a tkinter or pygame program, each run in a process of its own."""

import os
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Lock
from typing import TypeVar

import msgspec

from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._model.obstacle_kinds import Obstacle
from ttt._processes.process import Silent
from ttt._subjects.host_process import HostProcess, host_command
from ttt._subjects.pointing.instance import Instance
from ttt._subjects.pointing.screen import PointerScreen
from ttt._subjects.runtimes.pointer_messages import Command, Report, Setup
from ttt._subjects.runtimes.python.window_host.messages import Launch, Perform, TakePicture
from ttt._subjects.windows.display import hidden_display
from ttt._subjects.workspace.trouble import file_trouble_in
from ttt._subjects.workspace.workspaces import Workspaces

Answer = TypeVar("Answer")

_SECONDS_TO_START = 120
_ENVIRONMENT = {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "none",  # no such driver, so no thread is started for sound
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONDONTWRITEBYTECODE": "1",
}


class WindowScreen(PointerScreen):
    most_jobs = 16
    assumptions = (
        "The program's timers were run without waiting, and its moves do not depend on the time.",
    )

    def __init__(
        self, program: Path, toolkit: str, workspaces: Workspaces, arguments: EngineArguments
    ) -> None:
        super().__init__(arguments.most_branches)
        self.program = program.resolve()
        self.timeout = arguments.timeout
        self._workspaces = workspaces
        self._toolkit = toolkit
        authority = os.environ.get("XAUTHORITY", os.path.expanduser("~/.Xauthority"))
        self._environment = _ENVIRONMENT | {"XAUTHORITY": authority}
        self._lock = Lock()
        with ExitStack() as owned:
            if toolkit == "tkinter":
                self._environment |= owned.enter_context(hidden_display())
            self._first = self._new_process()  # on Linux, each run is a fork of this one
            owned.callback(self._first.close)
            owned.callback(self._first.kill)
            self._owned = owned.pop_all()
        if toolkit == "pygame" and sys.platform == "linux":
            self.most_sessions = 100

    def new_instance(self, setup: Setup) -> Instance:
        with self._lock:
            process = self._first.fork()
        return _WindowInstance(self, process or self._new_process(), setup)

    def close(self) -> None:
        self._owned.close()

    def _new_process(self) -> HostProcess:
        command = [*host_command("window_host"), self._toolkit]
        process = HostProcess(command, self._workspaces, self._environment)
        with ExitStack() as owned, suppress(Silent):
            owned.callback(process.close)
            if process.receive(_SECONDS_TO_START):
                owned.pop_all()
                return process
        raise BadInput(
            f"It needs {self._toolkit}, which cannot be imported by {sys.executable}. "
            "Install it for that Python."
        )


class _WindowInstance(Instance):
    def __init__(self, screen: WindowScreen, process: HostProcess, setup: Setup) -> None:
        self._screen, self._process, self._setup = screen, process, setup
        self._file_trouble: Obstacle | None = None

    def perform(self, command: Command) -> Report:
        launch = Launch(str(self._screen.program), self._setup, command)
        request = launch if command.kind == "start" else Perform(command)
        report = self._ask(request, Report, self._screen.timeout)
        self._file_trouble = self._file_trouble or file_trouble_in(report.error)
        return report

    def withheld(self) -> Obstacle | None:
        return self._file_trouble

    def picture(self) -> bytes:
        return self._ask(TakePicture(), bytes, _SECONDS_TO_START)

    def fork(self) -> "_WindowInstance | None":
        process = self._process.fork()
        if process is None:
            return None
        twin = _WindowInstance(self._screen, process, self._setup)
        twin._file_trouble = self._file_trouble
        return twin

    def close(self) -> None:
        self._process.close()

    def _ask(self, request: object, kind: type[Answer], timeout: float) -> Answer:
        self._process.send(msgspec.json.encode(request))
        try:
            line = self._process.receive(timeout)
        except Silent:
            raise GaveUp(
                f"The program was still busy after {timeout:g} s. "
                "If it is slow and not stuck, raise --timeout."
            ) from None
        if not line:
            raise GaveUp("The program's process ended abruptly. Run it yourself to see why.")
        return msgspec.json.decode(line, type=kind)
