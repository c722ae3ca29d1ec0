"""Tells whether a program is waiting for its terminal, from what Linux shows under /proc."""

import os
import platform
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ttt._model.errors import BadInput


class _SystemCalls(NamedTuple):
    reading: tuple[int, ...]  # the first argument is a descriptor
    epolling: tuple[int, ...]  # the first is an epoll descriptor, and the fourth a time limit
    selecting: dict[int, int]  # by number, which argument is the time limit


_SYSTEM_CALLS = {
    "x86_64": _SystemCalls((0, 19), (232, 281), {7: 2, 271: 2, 23: 4, 270: 4}),
    "aarch64": _SystemCalls((63, 65), (22,), {73: 2, 72: 4}),
}
_NO_LIMIT = (0, 0xFFFFFFFF, 0xFFFFFFFFFFFFFFFF)  # a null pointer, or -1
_POLL = 7  # its limit is a number, so 0 means that it does not wait at all
_LONG_MILLISECONDS = 250  # timers are made short, so one this far off limits the person's time
_SECONDS_OF_REFUSAL = 2  # for a moment, any process that starts or ends is hidden


def can_tell() -> bool:
    return platform.machine() in _SYSTEM_CALLS and os.path.exists("/proc/self/syscall")


class Waiting:
    def __init__(self, pid: int, terminal: str) -> None:
        self._pid = pid
        self._terminals = (terminal, "/dev/tty")
        self._calls = _SYSTEM_CALLS[platform.machine()]
        self._reader = f"/proc/{pid}/task/{pid}"  # the thread that was last seen to read
        self._refused_since: float | None = None

    def __call__(self) -> bool:
        if self._is_waiting():
            return True
        self._require_sight()
        return False

    def _is_waiting(self) -> bool:
        with suppress(OSError):  # threads come and go while they are looked at
            call = _call_of(self._reader)
            if not call or self._is_reading(self._reader, call):
                return bool(call)
        with suppress(OSError):
            return self._some_thread_waits() and self._some_thread_waits()
        return False

    def _require_sight(self) -> None:
        path = f"/proc/{self._pid}/syscall"
        try:
            _read(path)
        except OSError as error:
            self._refused_since = self._refused_since or time.monotonic()
            if time.monotonic() - self._refused_since > _SECONDS_OF_REFUSAL:
                raise BadInput(
                    f"ttt cannot tell when the program waits for input, since it may not read "
                    f"{path} ({error.strerror}). Allow that, with kernel.yama.ptrace_scope at 1 "
                    "or less, or with --cap-add=SYS_PTRACE in Docker. Or use --function or --cmd."
                ) from None
        else:
            self._refused_since = None

    def _some_thread_waits(self) -> bool:
        """An event loop may be waiting for its other threads too, so those must all be at rest."""
        is_listening, is_busy = False, False
        for thread in _threads_of(self._pid):
            call = _call_of(thread)
            if self._is_reading(thread, call):
                self._reader = thread
                return True
            is_busy |= not call
            is_listening |= bool(call) and self._is_listening(thread, call)
        return is_listening and not is_busy

    def _is_reading(self, thread: str, call: list[int]) -> bool:
        return bool(call) and call[0] in self._calls.reading and self._is_ours(thread, call[1])

    def _is_listening(self, thread: str, call: list[int]) -> bool:
        number, *arguments = call
        if number in self._calls.selecting:
            limit = arguments[self._calls.selecting[number]]
            return limit in _NO_LIMIT and (number, limit) != (_POLL, 0)
        if number not in self._calls.epolling or arguments[3] < _LONG_MILLISECONDS:
            return False
        watched = re.findall(r"tfd: *(\d+)", _read(f"{thread}/fdinfo/{arguments[0]}"))
        return any(self._is_ours(thread, int(descriptor)) for descriptor in watched)

    def _is_ours(self, thread: str, descriptor: int) -> bool:
        return os.readlink(f"{thread}/fd/{descriptor}") in self._terminals


def _read(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        return file.read(1 << 16).decode()


def _call_of(thread: str) -> list[int]:
    """The system call that it is blocked in, and the arguments. Empty if it is running."""
    words = _read(f"{thread}/syscall").split()
    return [int(word, 0) for word in words] if len(words) > 3 else []


def _threads_of(pid: int) -> Iterator[str]:
    for name in os.listdir(f"/proc/{pid}/task"):
        thread = f"/proc/{pid}/task/{name}"
        yield thread
        for child in _read(f"{thread}/children").split():
            yield from _threads_of(int(child))
