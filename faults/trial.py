"""Tries mutants against one test file: pytest collects once, then forks for each mutant."""

import gc
import mmap
import os
import resource
import signal
import sys
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import pytest

MAX_MEMORY = 2 * 2**30
WALL_SECONDS = 15  # beyond a test's limit, for a mutant that waits rather than spins
# A test's limit is in processor time, so that a busy machine kills no mutant.
GRACE_SECONDS, TIMES_USUAL = 0.5, 10
Fate = Literal["survived", "failed", "timed out"]


class Trials:
    """A pytest plugin that takes over the running of the tests."""

    def __init__(self, modules: Sequence[str], sources: Sequence[str]) -> None:
        """`sources` replace the first of `modules` in turn. The others import names from it."""
        self.modules, self.sources = modules, sources
        self.fates: list[Fate] = []
        # Forks write here: the running test's index, and each test's time on sound code.
        self._running = memoryview(mmap.mmap(-1, 8)).cast("q")
        self._usual = memoryview(mmap.mmap(-1, 8 * 10_000)).cast("d")

    def pytest_runtestloop(self, session):
        if session.testsfailed or not session.items:
            raise pytest.UsageError("The tests could not be collected.")
        self._items = session.items
        self._path = Path(sys.modules[self.modules[0]].__file__)
        if not self._path.is_relative_to(session.config.rootpath):
            raise pytest.UsageError(f"{self._path} is not in the scratch copy.")
        importers = [*map(sys.modules.get, self.modules[1:]), self._items[0].module]
        self._importers = [
            (module, compile(Path(module.__file__).read_bytes(), module.__file__, "exec"))
            for module in importers
        ]
        sound = self._path.read_text("utf-8")
        gc.freeze()  # or each fork's collector would touch, and so copy, all of its parent
        try:
            self.fates = list(self._try_all(sound))
        finally:
            self._path.write_text(sound, "utf-8")
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(1)  # nobody reads the traceback, and drawing it is slow

    def _try_all(self, sound: str) -> Iterator[Fate]:
        order = list(range(len(self._items)))
        if self._try(sound, order, timing=True) != "survived":
            raise pytest.UsageError(f"{self._items[self._running[0]].nodeid} fails with no mutant.")
        order.sort(key=self._usual.__getitem__)
        for source in self.sources:
            yield (fate := self._try(source, order))
            if fate != "survived":  # the test that killed a mutant is likely to kill the next
                order.remove(self._running[0])
                order.insert(0, self._running[0])
        if self._try(sound, order) != "survived":
            raise pytest.UsageError("Sound code fails in this order, so the kills mean nothing.")

    def _try(self, source: str, order: Sequence[int], timing: bool = False) -> Fate:
        self._path.write_text(source, "utf-8")  # some tests run the file as a program
        self._running[0] = order[0]
        if not (child := os.fork()):
            try:
                os.setpgid(0, 0)
                self._run(source, order, timing)
                os._exit(0)
            finally:
                os._exit(1)
        try:
            code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child, signal.SIGKILL)  # the fork, and whatever its tests started
        if -code in (signal.SIGPROF, signal.SIGALRM):
            return "timed out"
        return "failed" if code else "survived"

    def _run(self, source: str, order: Sequence[int], timing: bool) -> None:
        for stream in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
        signal.alarm(WALL_SECONDS)
        signal.setitimer(signal.ITIMER_PROF, GRACE_SECONDS)
        with warnings.catch_warnings(action="ignore"):
            exec(compile(source, self._path, "exec"), vars(sys.modules[self.modules[0]]))
        for module, code in self._importers:  # as importlib.reload does
            exec(code, vars(module))
        for index in order:
            item, self._running[0], began = self._items[index], index, time.process_time()
            limit = 0 if timing else GRACE_SECONDS + TIMES_USUAL * self._usual[index]
            signal.setitimer(signal.ITIMER_PROF, limit)
            signal.setitimer(signal.ITIMER_REAL, limit and limit + WALL_SECONDS)
            item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
            if timing:
                self._usual[index] = time.process_time() - began
