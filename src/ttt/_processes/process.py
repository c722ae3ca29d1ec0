"""A child process that is spoken to in lines. Every read has a deadline and a size limit."""

import os
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ttt._processes.process_tree import MAX_OUTPUT, WAKE_SECONDS, ProcessTree
from ttt._processes.system import KILLED, describe_status, open_pipes
from ttt._processes.system.pipes import Stream

__all__ = ["MAX_OUTPUT", "Ended", "Process", "Silent"]

_LAST_WORDS_SECONDS = 1  # for what a dead process wrote to get through its pipes


class Silent(Exception):
    """Nothing came in time."""


class Ended(Exception):
    """The process is gone."""

    def __init__(self, status: int) -> None:
        super().__init__(f"The engine's process {describe_status(status)}.")
        self.status = status
        self.killed = status in KILLED  # from outside, so the engine is not to blame


class Process:
    def __init__(
        self,
        command: Sequence[str],
        *,
        own_pipes: bool,
        max_line: int,
        cwd: Path | None,
        env: Mapping[str, str],
        pass_fds: Sequence[int] = (),
    ) -> None:
        """With `own_pipes` the talk avoids stdin and stdout, so that no print can corrupt it.

        The command then gets two more arguments, for requests and for replies. Each is the
        number of an open descriptor, or else the path of a pipe to open.
        """
        self._max_line = max_line
        self._lines: list[bytes] = []
        self._partial_line = b""
        self._printed = b""
        self._open_streams = set(Stream)
        self._pipes = open_pipes(own_pipes)
        ends = self._pipes.child_ends
        try:
            self.tree = ProcessTree(
                [*command, *ends.arguments],
                cwd=cwd,
                env=env,
                stdin=ends.stdin,
                stdout=ends.stdout,
                stderr=ends.stderr,
                pass_fds=(*ends.pass_fds, *pass_fds),
            )
        except BaseException:
            self._pipes.close()
            raise
        finally:
            for end in ends.outputs:
                os.close(end)

    @property
    def output(self) -> str:
        """The end of what it has printed, apart from its replies."""
        return self._printed.decode(errors="replace")

    def send(self, line: str | bytes) -> None:
        """Adds the newline. It never waits, even if the process does not read."""
        data = line.encode() if isinstance(line, str) else line
        self._pipes.write(data + b"\n")

    def end_input(self) -> None:
        self._pipes.end_input()

    def receive(self, timeout: float) -> list[bytes]:
        """The lines that have come, at least one. An over-long line is cut and counts as whole."""
        deadline = time.monotonic() + timeout
        while not self._lines:
            self._wait_for_more(deadline)
        lines, self._lines = self._lines, []
        return lines

    def surplus(self) -> bytes:
        """Take whatever it has written that nobody asked for."""
        self._collect(0)
        extra = b"\n".join([*self._lines, self._partial_line])
        self._lines, self._partial_line = [], b""
        return extra.strip()

    def left_unread(self) -> bool:
        """Whether it has ended without reading all that it was sent."""
        return self.tree.leader.poll() is not None and self._pipes.left_unread()

    def kill(self) -> None:
        """Safe from any thread."""
        self.tree.kill()

    def close(self, patience: float = 0) -> None:
        """End its input, give it `patience` seconds to leave, then stop all that is left of it."""
        try:
            self.end_input()
            deadline = time.monotonic() + patience
            while Stream.REPLIES in self._open_streams and time.monotonic() < deadline:
                self._lines.clear()
                self._collect(0.05)
            with suppress(subprocess.TimeoutExpired):  # it may close its pipes before it is done
                self.tree.leader.wait(max(deadline - time.monotonic(), 0))
        finally:
            self.tree.close()
            self._collect(0)
            self._pipes.close()

    def _wait_for_more(self, deadline: float) -> None:
        """Wait a little. Raises `Ended` or `Silent` if no line has come and none will."""
        left = deadline - time.monotonic()
        seconds = min(max(left, 0), WAKE_SECONDS)
        if Stream.REPLIES in self._open_streams:
            self._collect(seconds)
        elif not self._collect(0):
            self.tree.wait(seconds)
        if self._lines:
            return
        status = self.tree.poll()
        if status is not None:
            self._collect_last_words()
            if not self._lines:
                raise Ended(status)
        elif left <= 0:
            raise Silent

    def _collect_last_words(self) -> None:
        self.tree.kill()  # its children may hold the pipes open
        deadline = time.monotonic() + _LAST_WORDS_SECONDS
        while self._open_streams and time.monotonic() < deadline:
            self._collect(0.05)

    def _collect(self, seconds: float) -> bool:
        """Sort what has come into replies and printed text. Tells whether anything came."""
        chunks = self._pipes.read(seconds)
        for stream, data in chunks:
            if not data:
                self._open_streams.discard(stream)
            if stream is Stream.PRINTED:
                self._printed = (self._printed + data)[-MAX_OUTPUT:]
            else:
                self._add_to_lines(data)
        return bool(chunks)

    def _add_to_lines(self, data: bytes) -> None:
        *whole_lines, self._partial_line = (self._partial_line + data).split(b"\n")
        self._lines += whole_lines
        ended_in_mid_line = self._partial_line and not data
        if ended_in_mid_line or len(self._partial_line) > self._max_line:
            self._lines.append(self._partial_line)
            self._partial_line = b""
