"""Pipes that one thread serves with `poll`. Fast, but Windows has no such call for pipes."""

import fcntl
import os
import select
import subprocess

from ttt._processes.system.pipes import CHUNK_BYTES, ChildEnds, Chunk, Stream


class PolledPipes:
    def __init__(self, own_pipes: bool) -> None:
        # The child's end of the input stays open here, so that `left_unread` can look into it.
        self._input_end, self._requests = _pipe()
        replies, replies_end = _pipe()
        printed, printed_end = _pipe()
        self._open = {self._input_end, self._requests, replies, printed}
        os.set_blocking(self._requests, False)
        self._streams = {replies: Stream.REPLIES, printed: Stream.PRINTED}
        self._unsent = b""
        outputs = (replies_end, printed_end)
        self.child_ends = ChildEnds(self._input_end, replies_end, printed_end, outputs)
        if own_pipes:
            own = (self._input_end, replies_end)
            self.child_ends = ChildEnds(
                subprocess.DEVNULL, printed_end, printed_end, outputs, tuple(map(str, own)), own
            )

    def write(self, data: bytes) -> None:
        self._unsent += data
        self._send_what_fits()

    def end_input(self) -> None:
        self._unsent = b""
        if self._requests in self._open:
            self._open.remove(self._requests)
            os.close(self._requests)

    def read(self, seconds: float) -> list[Chunk]:
        writable = [self._requests] if self._unsent else []
        chunks = []
        for pipe in _ready(list(self._streams), writable, seconds):
            if pipe == self._requests:
                self._send_what_fits()
                continue
            data = os.read(pipe, CHUNK_BYTES)
            chunks.append((self._streams[pipe], data))
            if not data:
                del self._streams[pipe]
        return chunks

    def left_unread(self) -> bool:
        return bool(self._unsent or _ready([self._input_end], [], 0))

    def close(self) -> None:
        self._streams.clear()
        while self._open:
            os.close(self._open.pop())

    def _send_what_fits(self) -> None:
        try:
            sent = os.write(self._requests, self._unsent)
        except BlockingIOError:
            return
        self._unsent = self._unsent[sent:]


def _pipe() -> tuple[int, int]:
    """Never on 0, 1 or 2, which are free if ttt was started with one of them closed."""
    low_ends = os.pipe()
    reader, writer = (fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 3) for end in low_ends)
    for end in low_ends:
        os.close(end)
    return reader, writer


def _ready(readable: list[int], writable: list[int], seconds: float) -> list[int]:
    poller = select.poll()  # `select.select` fails on descriptors past 1023
    for pipe in readable:
        poller.register(pipe, select.POLLIN)
    for pipe in writable:
        poller.register(pipe, select.POLLOUT)
    return [pipe for pipe, _ in poller.poll(seconds * 1000)]
