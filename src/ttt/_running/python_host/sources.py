"""Watches the sources of variation that cannot be enumerated. Using one ends the proof."""

import gc
import linecache
import os
import posix
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

from ttt._running.python_host import origins
from ttt._running.python_host.draws import Control
from ttt._running.python_host.flow import Site

_CLOCKS = [
    f"{clock}{unit}"
    for clock in (
        "time",
        "monotonic",
        "perf_counter",
        "process_time",
        "thread_time",
        "clock_gettime",
    )
    for unit in ("", "_ns")
] + ["localtime", "gmtime", "ctime", "asctime", "strftime"]
_PASS_TIME_ON = ("datetime", "_pydatetime", "uuid", "timeit")  # the rest of Python keeps it
_ONLY_DISPLAY = ("tqdm", "rich", "loguru", "structlog", "coverage")


class Sources:
    def __init__(self, on_use: Callable[[str], None]) -> None:
        self._on_use = on_use
        self.loading = True
        self.readings: dict[Site, str] = {}  # harmless if the value is only logged
        self._generators: list[Any] = []
        self._states: list[Any] = []
        self._calls = 0
        self._opened: dict[str, set[int]] = {}

    def install(self) -> None:
        for name in _CLOCKS:
            self._wrap(time, name, lambda *_, **__: self._read("the clock"))
        self._wrap(os, "times", lambda: self._read("the clock"))
        self._wrap(os, "getpid", lambda: self._read("the process id"))
        for module, name in (
            (os, "urandom"),
            (posix, "urandom"),
            (os, "getrandom"),
            (random, "_urandom"),
        ):
            self._wrap(module, name, lambda *_, **__: self._use("os.urandom or secrets"))
        self._wrap(subprocess.Popen, "__init__", self._started)
        sys.addaudithook(self._audited)

    def _wrap(self, holder: Any, name: str, notice: Callable[..., None]) -> None:
        def watched(*args: Any, **kwargs: Any) -> Any:
            notice(*args, **kwargs)
            return real(*args, **kwargs)

        real: Any = getattr(holder, name, None)
        if real:
            # A plain function would become a method when stored on a class, as `logging` does.
            setattr(holder, name, watched if isinstance(holder, type) else staticmethod(watched))

    def _use(self, source: str) -> None:
        if origins.own_caller():
            self._on_use(source)

    def _started(self, *_: Any, stdout: Any = None, **__: Any) -> None:
        kept_running = origins.is_own(sys._getframe(2).f_code.co_filename)  # not by `run`
        if stdout == subprocess.PIPE and (kept_running or not self.loading):
            self._use("another program (verify that one itself, with --cmd)")

    def _audited(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and args[0] in ("/dev/urandom", "/dev/random"):
            self._use(args[0])
        elif event == "open" and not self.loading and isinstance(args[0], str):
            ways = self._opened.setdefault(args[0], set())
            ways.add(args[2] & os.O_ACCMODE)
            if len(ways) > 1 or os.O_RDWR in ways:
                self._use("a file that it both writes and reads")
        elif event in ("os.fork", "socket.connect") and not self.loading:
            self._use("another process" if event == "os.fork" else "the network")

    def _read(self, source: str) -> None:
        reader = sys._getframe(3)
        module = reader.f_globals.get("__name__", "").partition(".")[0]
        by_python = origins.is_python(reader.f_code.co_filename)
        if module in _ONLY_DISPLAY or (by_python and module not in _PASS_TIME_ON):
            return
        if not (frame := origins.own_caller()):
            return
        site = frame.f_code.co_filename, frame.f_lineno
        if frame is not reader and not by_python:  # a library may do anything with it
            if not self.loading:
                self._on_use(f"{source}, read by {module}")
        elif self.loading and re.search(r"\b(seed|Random)\(", linecache.getline(*site)):
            Control.seed_is_the_time = True
        else:
            self.readings.setdefault(site, source)

    def check_numpy(self) -> None:
        """NumPy draws in C, so it is caught afterwards, by its generators' changed states."""
        if not (numpy_random := sys.modules.get("numpy.random")):
            return
        changed = self._states != [_state_of(each) for each in self._generators]
        self._calls += 1
        if not self._generators:  # just imported: a fresh twister stands at 623, a seeded at 624
            changed = numpy_random.get_state(legacy=False)["state"].get("pos", 624) < 623
        if not self._generators or self._calls & (self._calls - 1) == 0:  # searching is slow
            kind = numpy_random.BitGenerator
            self._generators = [each for each in gc.get_objects() if issubclass(type(each), kind)]
        self._states = [_state_of(each) for each in self._generators]
        if changed:
            self._on_use("one of NumPy's random generators")


def _state_of(generator: Any) -> list[Any]:
    state = generator.state
    parts = [*state["state"].values(), state.get("has_uint32"), state.get("buffer_pos")]
    return [part.tobytes() if hasattr(part, "tobytes") else part for part in parts]
