"""Plays a tkinter or pygame program, each run in a process of its own."""

import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Lock
from typing import TypeVar

import psutil

from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._model.obstacle_kinds import Obstacle
from ttt._programs.pointing.messages import Command, Report, Setup
from ttt._programs.pointing.run import Run
from ttt._programs.pointing.screen import PointerScreen
from ttt._programs.windows.display import hidden_display
from ttt._programs.windows.messages import Connection, Fork, Launch, Perform, TakePicture
from ttt._running.process_tree import WAKE_SECONDS, ProcessTree
from ttt._running.workspace.trouble import file_trouble_in
from ttt._running.workspace.workspace import Workspace
from ttt._running.workspace.workspaces import Workspaces

Answer = TypeVar("Answer")

_SECONDS_TO_CONNECT = 120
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
        "The program's timers were run without waiting, and the time does not steer it.",
    )

    def __init__(
        self, program: Path, toolkit: str, workspaces: Workspaces, arguments: EngineArguments
    ) -> None:
        super().__init__(arguments.most_branches)
        self._program = program.resolve()
        self.workspaces = workspaces
        self._toolkit = toolkit
        self.timeout = arguments.timeout
        self._environment = dict(_ENVIRONMENT)
        self._lock = Lock()
        with ExitStack() as owned:
            if toolkit == "tkinter":
                self._environment |= owned.enter_context(hidden_display())
            self._first = self._new_process()
            owned.callback(self._first.close)
            self._owned = owned.pop_all()
        if toolkit == "pygame" and sys.platform == "linux":
            self.most_sessions = 100

    def new_run(self, setup: Setup) -> Run:
        with self._lock:
            run = self._first.forked()
        run = run or self._new_process()
        run.workspace = self.workspaces.take()
        run.connection.send(Launch(str(self._program), run.workspace.entrance.as_text(), setup))
        return run

    def close(self) -> None:
        self._owned.close()

    def _new_process(self) -> "_WindowRun":
        with ExitStack() as owned, _listener() as listener:
            port = listener.getsockname()[1]
            command = [sys.executable, "-P", "-m", f"{__package__}.agent", self._toolkit, str(port)]
            tree = owned.enter_context(ProcessTree(command, env=self._environment))
            while tree.leader.poll() is None:
                with suppress(TimeoutError):
                    run = _WindowRun(self, tree, Connection(listener.accept()[0]))
                    run.owned.push(owned.pop_all())
                    return run
        raise BadInput(
            f"It needs {self._toolkit}, which cannot be imported by {sys.executable}. "
            "Install it for that Python."
        )


class _WindowRun(Run):
    def __init__(self, screen: WindowScreen, tree: ProcessTree, connection: Connection) -> None:
        self.connection = connection
        self.owned = ExitStack()
        self.workspace: Workspace | None = None  # once it has a program to run
        self._screen, self._tree = screen, tree
        self._file_trouble: Obstacle | None = None
        self._process = psutil.Process(connection.receive(int, _SECONDS_TO_CONNECT))

    def perform(self, command: Command) -> Report:
        report = self._ask(Perform(command), Report, self._screen.timeout)
        self._file_trouble = self._file_trouble or file_trouble_in(report.error)
        return report

    def withheld(self) -> Obstacle | None:
        return self._file_trouble

    def picture(self) -> bytes:
        return self._ask(TakePicture(), bytes, _SECONDS_TO_CONNECT)

    def fork(self) -> "_WindowRun | None":
        assert self.workspace
        written = self.workspace.changes()
        if written is None:
            return None
        workspace = self._screen.workspaces.take(written)
        twin = self.forked(workspace.entrance.as_text())
        if twin is None:
            self._screen.workspaces.give_back(workspace)
        else:
            twin.workspace, twin._file_trouble = workspace, self._file_trouble
        return twin

    def forked(self, entrance: str = "") -> "_WindowRun | None":
        with _listener() as listener:
            request = Fork(listener.getsockname()[1], entrance)
            if not self._ask(request, bool, _SECONDS_TO_CONNECT):
                return None
            listener.settimeout(_SECONDS_TO_CONNECT)
            return _WindowRun(self._screen, self._tree, Connection(listener.accept()[0]))

    def close(self) -> None:
        self.connection.close()
        self.owned.close()
        workspace, self.workspace = self.workspace, None
        if workspace:
            self._screen.workspaces.give_back(workspace)

    def _ask(self, request: object, kind: type[Answer], timeout: float) -> Answer:
        try:
            self.connection.send(request)
            return self.connection.receive(kind, timeout)
        except TimeoutError:
            self._process.kill()
            raise GaveUp(
                f"The program was still busy after {timeout:g} s. "
                "If it is slow and not stuck, raise --timeout."
            ) from None
        except (EOFError, ConnectionError):
            raise self._tree.why_stopped or GaveUp(
                "The program's process ended abruptly. Run it yourself to see why."
            ) from None


def _listener() -> socket.socket:
    listener = socket.create_server(("127.0.0.1", 0))
    listener.settimeout(WAKE_SECONDS)
    return listener
