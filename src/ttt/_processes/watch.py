"""Reports the progress of long work, and stops it at the memory limit."""

import os
import time
from collections.abc import Callable

from ttt._model.errors import GaveUp
from ttt._model.results import Counterexample
from ttt._processes.memory import limit_reached, megabytes_of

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
        self.stopped_for: GaveUp | None = None  # set by another thread, once the budget is spent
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
        if self.stopped_for:
            raise GaveUp(str(self.stopped_for))
        self._done += done
        if time.monotonic() < self._next_check:
            return
        if self._done:
            self._progress(f"{self._task}: {self._done:,} {self._unit}{outlook()}")
        began = time.monotonic()
        self._keep_to_the_limit()
        pause = (time.monotonic() - began) * _PAUSE_FOR_EACH_CHECK
        self._next_check = time.monotonic() + min(max(_EVERY_SECONDS, pause), _LONGEST_PAUSE)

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
