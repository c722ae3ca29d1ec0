"""A child process that is spoken to in lines. Every read has a deadline and a size limit."""

import fcntl
import os
import select
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ttt._model.errors import BadInput

MAX_OUTPUT = 1 << 16  # bytes kept of what an engine prints


class Silent(Exception):
    """No whole line came in time."""


class Ended(Exception):
    """The process is gone."""

    def __init__(self, status: int) -> None:
        self.killed = status in (-signal.SIGKILL, -signal.SIGTERM, -signal.SIGINT, -signal.SIGHUP)
        how = f"was stopped by signal {-status}" if status < 0 else f"exited with status {status}"
        super().__init__(f"The engine's process {how}.")


class Process:
    def __init__(
        self,
        command: Sequence[str],
        *,
        own_pipes: bool,
        max_line: int,
        cwd: Path | None,
        env: Mapping[str, str],
    ) -> None:
        """With `own_pipes` the talk avoids stdin and stdout, so that no print can corrupt it."""
        self._their_end, self._requests = _pipe()
        self._replies, replies_end = _pipe()
        self._printed, printed_end = _pipe()
        self._open = [self._their_end, self._requests, self._replies, self._printed]
        pipes = (self._their_end, replies_end) if own_pipes else ()
        try:
            self._child = subprocess.Popen(
                [*command, *map(str, pipes)],
                stdin=subprocess.DEVNULL if own_pipes else self._their_end,
                stdout=printed_end if own_pipes else replies_end,
                stderr=printed_end,
                pass_fds=pipes,
                cwd=cwd,
                env={**os.environ, **env},
                start_new_session=True,  # so that whatever it starts can be stopped with it
            )
        except OSError as error:
            self._close_pipes()
            raise BadInput(
                f"Cannot run {command[0]!r}: {error.strerror}. Check that it is built and "
                "executable; a program in this folder needs ./ before its name."
            ) from None
        finally:
            os.close(replies_end)
            os.close(printed_end)
        os.set_blocking(self._requests, False)
        self._max_line, self._unsent, self._partial = max_line, b"", b""
        self._lines: list[bytes] = []
        self._output = b""

    @property
    def output(self) -> str:
        return self._output.decode(errors="replace")

    def send(self, line: str) -> None:
        self._unsent += line.encode() + b"\n"
        self._pump(0)

    def receive(self, timeout: float) -> list[bytes]:
        """The lines that have come, at least one. An over-long line is cut and counts as whole."""
        deadline = time.monotonic() + timeout
        while not self._lines:
            left = deadline - time.monotonic()
            busy = self._pump(min(max(left, 0), 0.2))
            if self._lines:
                break
            hung_up = self._replies not in self._open
            if (hung_up or not busy) and self._child.poll() is not None:
                self._pump(0)
                if not self._lines:
                    raise Ended(self._child.returncode)
            elif left <= 0:
                raise Silent
            elif hung_up:
                with suppress(subprocess.TimeoutExpired):
                    self._child.wait(0.2)
        lines, self._lines = self._lines, []
        return lines

    def surplus(self) -> bytes:
        """Take whatever it has written that nobody asked for."""
        self._pump(0)
        extra, self._lines, self._partial = b"\n".join([*self._lines, self._partial]), [], b""
        return extra.strip()

    def left_unread(self) -> bool:
        return bool(self._unsent or _ready([self._their_end], [], 0))

    def _pump(self, wait: float) -> bool:
        sources = [pipe for pipe in (self._replies, self._printed) if pipe in self._open]
        wait = wait if self._replies in self._open else 0
        ready = _ready(sources, [self._requests] if self._unsent else [], wait)
        for pipe in ready:
            if pipe == self._requests:
                self._unsent = self._unsent[os.write(pipe, self._unsent) :]
                continue
            data = os.read(pipe, 1 << 16)
            if not data:
                self._open.remove(pipe)
                os.close(pipe)
            if pipe == self._printed:
                self._output = (self._output + data)[-MAX_OUTPUT:]
                continue
            *whole, self._partial = (self._partial + data).split(b"\n")
            self._lines += whole
            if len(self._partial) > self._max_line or (self._partial and not data):
                self._lines.append(self._partial)
                self._partial = b""
        return bool(ready)

    def kill(self) -> None:
        """Safe from any thread."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)

    def close(self, patience: float = 0) -> None:
        """End its input, give it `patience` seconds to leave, then stop all that is left of it."""
        try:
            self._open.remove(self._requests)
            os.close(self._requests)
            self._unsent, deadline = b"", time.monotonic() + patience
            while self._replies in self._open and time.monotonic() < deadline:
                self._lines.clear()
                self._pump(0.05)
        finally:
            self.kill()
            self._child.wait()
            self._pump(0)
            self._close_pipes()

    def _close_pipes(self) -> None:
        while self._open:
            os.close(self._open.pop())


def _pipe() -> tuple[int, int]:
    """Never on 0, 1 or 2, which are free if ttt was started with one closed."""
    low = os.pipe()
    reader, writer = (fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 3) for end in low)
    for end in low:
        os.close(end)
    return reader, writer


def _ready(readable: list[int], writable: list[int], wait: float) -> list[int]:
    poller = select.poll()  # `select.select` fails on descriptors past 1023
    for pipes, event in ((readable, select.POLLIN), (writable, select.POLLOUT)):
        for pipe in pipes:
            poller.register(pipe, event)
    return [pipe for pipe, _ in poller.poll(wait * 1000)]
