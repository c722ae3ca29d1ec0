"""Reports the progress of long work, and stops it at its limits of memory and processor time."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Event

from ttt._model.errors import BadInput, GaveUp
from ttt._model.results import Counterexample
from ttt._processes.memory import limit_reached, megabytes_of, running
from ttt._processes.this_process import processor_seconds
from ttt._processes.threads import meanwhile

Progress = Callable[[str], None]
OnFailure = Callable[[str, Counterexample], None]  # the side, and a failure just confirmed
_EVERY_SECONDS, _LONGEST_PAUSE = 0.25, 1
_PAUSE_FOR_EACH_CHECK = 50  # times as long as it took, since weighing many forks is slow


class Watch:
    def __init__(
        self,
        progress: Progress,
        max_memory_mb: int,
        on_failure: OnFailure = lambda *_: None,
    ) -> None:
        self.on_failure = on_failure
        self._stopped_for: GaveUp | None = None  # set by another thread, once the budget is spent
        self._progress = progress
        self._max_memory_mb = max_memory_mb
        self.ways_to_save_memory: list[Callable[[], None]] = []  # tried before the limit ends a run
        self._task = ""
        self._unit = ""
        self._done = 0
        self._next_check = time.monotonic() + _EVERY_SECONDS
        self._baseline_mb: float | None = None  # the caller's own memory is not the walk's

    def begin(self, task: str, unit: str = "positions") -> None:
        self._task, self._unit, self._done = task, unit, 0
        self._progress(task)

    def __call__(self, done: int = 0, outlook: Callable[[], str] = str) -> None:
        """Counts so many more as done. `outlook` says how much is left, where that is known."""
        if self._stopped_for:
            raise GaveUp(str(self._stopped_for))
        self._done += done
        if time.monotonic() < self._next_check:
            return
        if self._done:
            self._progress(f"{self._task}: {self._done:,} {self._unit}{outlook()}")
        began = time.monotonic()
        self._keep_to_the_limit()
        pause = (time.monotonic() - began) * _PAUSE_FOR_EACH_CHECK
        self._next_check = time.monotonic() + min(max(_EVERY_SECONDS, pause), _LONGEST_PAUSE)

    @contextmanager
    def within_budget(self, seconds: float | None) -> Iterator[None]:
        """Of processor time. It holds even while ttt only waits for an engine."""
        try:
            with meanwhile(partial(self._keep_to_the_budget, seconds)):
                yield
        except BadInput as error:  # it may come of a process that was stopped
            raise self._stopped_for or error from None

    def _keep_to_the_budget(self, seconds: float | None, finished: Event) -> None:
        if seconds is None:
            return
        used, before = 0.0, processor_seconds()
        while not finished.wait(_EVERY_SECONDS):
            now = processor_seconds()
            used += max(now - before, 0)  # the sum falls when a process is killed with its parent
            before = now
            if used > seconds:
                why = f"The budget of {seconds:g} s of processor time was used up. Raise --budget."
                self._stopped_for = GaveUp(why)
                for stop in running.copy().values():
                    stop(GaveUp(why))

    def _keep_to_the_limit(self) -> None:
        if self._megabytes() <= self._max_memory_mb:
            return
        for save_memory in self.ways_to_save_memory:
            save_memory()
        if self._megabytes() > self._max_memory_mb:
            raise limit_reached(self._max_memory_mb)

    def _megabytes(self) -> float:
        if self._baseline_mb is None:
            self._baseline_mb = megabytes_of(os.getpid(), with_descendants=False)
        return megabytes_of(os.getpid(), exact_above=self._max_memory_mb) - self._baseline_mb
