"""Decides when a pool that was given no number of processes should start one more."""

from collections.abc import Callable

from ttt._processes.memory import megabytes_of
from ttt._processes.this_process import cores
from ttt._subjects.functions.runners import Runner

_SLOW_SECONDS = 0.001  # for one board. Below this, ttt itself is what takes the time
_SECONDS_PER_PROCESS = 0.5  # of slow answers, before one more process is worth its start
_SHARE_OF_MEMORY = 0.25  # of the limit. A run has two pools, and the walk needs room too


class Spreading:
    def __init__(self, new_runner: Callable[[], Runner], max_memory_mb: int) -> None:
        self.new_runner = new_runner
        self._megabytes = max_memory_mb * _SHARE_OF_MEMORY
        self._slow_seconds = 0.0

    def note(self, boards: int, seconds: float) -> None:
        """Hear how long a batch took."""
        if seconds > boards * _SLOW_SECONDS:
            self._slow_seconds += seconds

    def wants_another(self, runners: list[Runner]) -> bool:
        if self._slow_seconds < _SECONDS_PER_PROCESS or len(runners) >= cores():
            return False
        self._slow_seconds = 0
        first = runners[0].child.process
        if first is None:
            return False
        return megabytes_of(first.tree.leader.pid) * (len(runners) + 1) <= self._megabytes
