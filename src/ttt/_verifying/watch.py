"""Keeps an eye on long work: tells how far it is, and stops it at the memory limit."""

import time
from collections.abc import Callable
from contextlib import suppress

from ttt._model.errors import GaveUp
from ttt._model.results import Counterexample

Progress = Callable[[str], None]
OnFailure = Callable[[str, Counterexample], None]  # the side, and a failure just confirmed
_EVERY_SECONDS = 0.25


class Watch:
    def __init__(
        self, progress: Progress, max_memory_mb: int, on_failure: OnFailure = lambda *_: None
    ) -> None:
        self.on_failure = on_failure
        self._progress, self._limit = progress, max_memory_mb
        self._task, self._done = "", 0
        self._due = time.monotonic() + _EVERY_SECONDS
        self._baseline: int | None = None  # the caller's own memory is not the walk's

    def begin(self, task: str) -> None:
        self._task, self._done = task, 0
        self._progress(task)

    def __call__(self, positions: int = 0) -> None:
        self._done += positions
        if time.monotonic() < self._due:
            return
        self._progress(f"{self._task}: {self._done:,} positions")
        if self._megabytes() > self._limit:
            raise GaveUp(f"The memory limit of {self._limit:,} MB was reached. Raise --max-memory.")
        self._due = time.monotonic() + _EVERY_SECONDS

    def _megabytes(self) -> float:
        import psutil  # slow to import, and a short run never gets here

        process = psutil.Process()
        used = process.memory_info().rss
        self._baseline = self._baseline or used
        for child in process.children(recursive=True):
            with suppress(psutil.Error):
                used += child.memory_info().rss
        return (used - self._baseline) / 2**20
