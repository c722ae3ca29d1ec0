"""The one way in which ttt starts a process. It ends with all that it started, even if ttt dies."""

import os
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ttt._model.closable import Closable
from ttt._model.errors import BadInput, GaveUp
from ttt._processes import memory
from ttt._processes.system import ProcessGroup

MAX_OUTPUT = 1 << 16  # bytes kept of what a process prints
WAKE_SECONDS = 0.2  # no single wait is longer, since Ctrl-C cannot break into one on Windows


class ProcessTree(Closable):
    def __init__(
        self, command: Sequence[str], *, env: Mapping[str, str] | None = None, **options: Any
    ) -> None:
        """As `subprocess.Popen`, but `env` is added to ttt's own, and no stream is inherited."""
        options = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL) | options
        self._group = ProcessGroup()
        self.why_stopped: GaveUp | None = None
        try:
            self.leader = self._group.start(command, env={**os.environ, **(env or {})}, **options)
        except (OSError, ValueError) as error:
            self._group.close()
            raise cannot_run(command[0], getattr(error, "strerror", error)) from None
        memory.running[self.leader.pid] = self._stop

    def poll(self) -> int | None:
        """The leader's exit status, or None. Raises GaveUp if the memory limit stopped it."""
        status = self.leader.poll()
        if self.why_stopped:
            raise self.why_stopped
        return status

    def wait(self, seconds: float) -> int | None:
        """As `poll`, once it has ended or `seconds` have passed."""
        deadline = time.monotonic() + seconds
        while self.leader.poll() is None and (left := deadline - time.monotonic()) > 0:
            with suppress(subprocess.TimeoutExpired):
                self.leader.wait(min(left, WAKE_SECONDS))
        return self.poll()

    def kill(self) -> None:
        """Safe from any thread."""
        self._group.kill()

    def close(self) -> None:
        memory.running.pop(self.leader.pid, None)
        self._group.close()
        self.leader.wait()

    def _stop(self, why: GaveUp) -> None:
        self.why_stopped = why
        self.kill()


def cannot_run(program: str, cause: object) -> BadInput:
    return BadInput(
        f"Cannot run '{program}': {cause}. Check that it is built and "
        f"executable; a program in this folder needs .{os.sep} before its name."
    )


class Finished(NamedTuple):
    status: int | None  # None if its time ran out
    output: str  # the start of its stdout and stderr, together


def run_to_end(
    command: Sequence[str],
    *,
    timeout: float,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> Finished:
    """Run a tool that needs no input, such as a compiler."""
    with tempfile.TemporaryFile() as output:
        with ProcessTree(command, cwd=cwd, env=env, stdout=output, stderr=output) as tree:
            status = tree.wait(timeout)
        output.seek(0)
        return Finished(status, output.read(MAX_OUTPUT).decode(errors="replace"))
