"""Plays a tkinter or pygame program, each run in a process of its own."""

import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import TypeVar

import psutil

from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._programs.consoles.scratch import Scratch
from ttt._programs.folders import files_in
from ttt._programs.pointing.messages import Command, Report, Setup
from ttt._programs.pointing.run import Run
from ttt._programs.pointing.screen import PointerScreen
from ttt._programs.windows.display import hidden_display
from ttt._programs.windows.messages import Connection, Fork, Launch, Perform, TakePicture
from ttt._running.process_tree import WAKE_SECONDS, ProcessTree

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

    def __init__(self, program: Path, toolkit: str, arguments: EngineArguments) -> None:
        super().__init__(arguments.most_branches)
        self._program = program.resolve()
        self._files = files_in(self._program.parent, self._program)
        self._spare_copies: list[Scratch] = []
        self._toolkit = toolkit
        self.timeout = arguments.timeout
        self._environment = dict(_ENVIRONMENT)
        self._lock = Lock()
        with ExitStack() as owned:
            self._temporary = Path(
                owned.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            )
            if toolkit == "tkinter":
                self._environment |= owned.enter_context(hidden_display())
            self._first = self._new_process()
            owned.callback(self._first.close)
            self._owned = owned.pop_all()
        if toolkit == "pygame" and sys.platform == "linux":
            self.most_sessions = 100

    def new_run(self, setup: Setup) -> Run:
        with self._lock:
            run = self._first.fork()
            copy = self._spare_copies.pop() if self._spare_copies else self._new_copy()
        copy.restore()
        run = run or self._new_process()
        run.owned.callback(self._spare_copies.append, copy)
        run.connection.send(Launch(str(copy.place_of(self._program)), str(copy.home), setup))
        return run

    def close(self) -> None:
        self._owned.close()

    def _new_copy(self) -> Scratch:
        return Scratch(self._program.parent, self._files, self._temporary)

    def _new_process(self) -> "_WindowRun":
        with ExitStack() as owned, _listener() as listener:
            port = listener.getsockname()[1]
            command = [sys.executable, "-P", "-m", f"{__package__}.agent", self._toolkit, str(port)]
            tree = owned.enter_context(ProcessTree(command, env=self._environment))
            while tree.leader.poll() is None:
                with suppress(TimeoutError):
                    run = _WindowRun(Connection(listener.accept()[0]), self.timeout)
                    run.owned.push(owned.pop_all())
                    return run
        raise BadInput(
            f"It needs {self._toolkit}, which cannot be imported by {sys.executable}. "
            "Install it for that Python."
        )


class _WindowRun(Run):
    def __init__(self, connection: Connection, timeout: float) -> None:
        self.connection = connection
        self.owned = ExitStack()
        self.timeout = timeout
        self._process = psutil.Process(connection.receive(int, _SECONDS_TO_CONNECT))

    def perform(self, command: Command) -> Report:
        return self._ask(Perform(command), Report, self.timeout)

    def picture(self) -> bytes:
        return self._ask(TakePicture(), bytes, _SECONDS_TO_CONNECT)

    def fork(self) -> "_WindowRun | None":
        with _listener() as listener:
            if not self._ask(Fork(listener.getsockname()[1]), bool, _SECONDS_TO_CONNECT):
                return None
            listener.settimeout(_SECONDS_TO_CONNECT)
            return _WindowRun(Connection(listener.accept()[0]), self.timeout)

    def close(self) -> None:
        self.connection.close()
        self.owned.close()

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
            raise GaveUp(
                "The program's process ended abruptly. Run it yourself to see why."
            ) from None


def _listener() -> socket.socket:
    listener = socket.create_server(("127.0.0.1", 0))
    listener.settimeout(WAKE_SECONDS)
    return listener
