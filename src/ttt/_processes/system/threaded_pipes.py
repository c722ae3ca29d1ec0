"""Pipes that are served by a thread each, which is how Windows can put a deadline on them."""

import os
import subprocess
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Full, Queue, SimpleQueue
from threading import Event, Thread
from typing import NamedTuple

from ttt._processes.system.pipes import CHUNK_BYTES, ChildEnds, Chunk, Stream

_MAX_CHUNKS = 64  # a child that floods a pipe must wait, and not fill ttt's memory


class NamedPipe(NamedTuple):
    name: str
    connect: Callable[[], int]  # waits until the child opens it, and gives our descriptor
    abandon: Callable[[], None]  # ends that wait


class ThreadedPipes:
    def __init__(self, own_pipes: tuple[NamedPipe, NamedPipe] | None) -> None:
        """`own_pipes` are for a host's requests and replies. Others use stdin and stdout."""
        self._named = own_pipes or ()
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()  # None ends the input
        self._chunks: Queue[Chunk] = Queue(_MAX_CHUNKS)
        self._closed = Event()
        self._input_end: int | None = None
        printed, printed_end = os.pipe()
        _in_background(lambda: self._receive(printed, Stream.PRINTED))
        if own_pipes:
            self.child_ends = self._serve_named(*own_pipes, printed_end)
        else:
            self.child_ends = self._serve_standard(printed_end)

    def _serve_named(self, requests: NamedPipe, replies: NamedPipe, printed_end: int) -> ChildEnds:
        _in_background(lambda: self._send(requests.connect()))
        _in_background(lambda: self._receive(replies.connect(), Stream.REPLIES))
        names = (requests.name, replies.name)
        return ChildEnds(subprocess.DEVNULL, printed_end, printed_end, (printed_end,), names)

    def _serve_standard(self, printed_end: int) -> ChildEnds:
        self._input_end, requests = os.pipe()
        replies, replies_end = os.pipe()
        _in_background(lambda: self._send(requests))
        _in_background(lambda: self._receive(replies, Stream.REPLIES))
        return ChildEnds(self._input_end, replies_end, printed_end, (replies_end, printed_end))

    def write(self, data: bytes) -> None:
        self._unsent.put(data)

    def end_input(self) -> None:
        self._unsent.put(None)

    def read(self, seconds: float) -> list[Chunk]:
        try:
            first = self._chunks.get(timeout=seconds)
        except Empty:
            return []
        return [first, *(self._chunks.get() for _ in range(self._chunks.qsize()))]

    def left_unread(self) -> bool:
        self.end_input()  # so that reading an empty pipe does not wait
        return self._input_end is not None and bool(os.read(self._input_end, 1))

    def close(self) -> None:
        self._closed.set()
        self.end_input()
        for pipe in self._named:
            pipe.abandon()
        if self._input_end is not None:
            os.close(self._input_end)
            self._input_end = None

    def _send(self, pipe: int) -> None:
        with suppress(OSError), open(pipe, "wb") as requests:  # the child may die at any time
            while (data := self._unsent.get()) is not None:
                requests.write(data)
                requests.flush()

    def _receive(self, pipe: int, stream: Stream) -> None:
        with suppress(OSError), open(pipe, "rb", buffering=0) as source:
            while not self._closed.is_set() and (data := source.read(CHUNK_BYTES)):
                self._deliver((stream, data))
        self._deliver((stream, b""))

    def _deliver(self, chunk: Chunk) -> None:
        while not self._closed.is_set():
            with suppress(Full):
                self._chunks.put(chunk, timeout=0.2)
                return


def _in_background(work: Callable[[], None]) -> None:
    Thread(target=work, name="ttt pipe", daemon=True).start()
