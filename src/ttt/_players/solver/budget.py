"""Counts nodes, and stops a search at its limit of nodes, time or memory."""

import time
from math import inf

from ttt._model.errors import GaveUp

_NODES_BETWEEN_CHECKS = 1024


class Budget:
    """A limit left out is no limit. With only `nodes`, where it stops is the same every time."""

    def __init__(self, nodes: float = inf, seconds: float = inf, megabytes: float = inf) -> None:
        self.spent = 0
        self._nodes, self._seconds, self._megabytes = nodes, seconds, megabytes
        self._started = time.monotonic()
        self._next_check = min(nodes, _NODES_BETWEEN_CHECKS)

    def spend(self) -> None:
        """Count one node, or raise `GaveUp`."""
        if self.spent >= self._next_check:
            self._check()
        self.spent += 1

    def _check(self) -> None:
        if self.spent >= self._nodes:
            raise GaveUp(f"No answer within {self.spent:,} nodes.")
        if time.monotonic() - self._started > self._seconds:
            raise self._gave_up(f"time ({self._seconds:g} s)", "--max-seconds")
        if self._megabytes < inf and _megabytes_in_use() > self._megabytes:
            raise self._gave_up(f"memory ({self._megabytes:g} MB)", "--max-memory")
        self._next_check = min(self._nodes, self.spent + _NODES_BETWEEN_CHECKS)

    def _gave_up(self, resource: str, flag: str) -> GaveUp:
        return GaveUp(f"Out of {resource} after {self.spent:,} nodes. Raise {flag} to go further.")


def _megabytes_in_use() -> float:
    import psutil  # slow to import, and a short search never gets here

    return float(psutil.Process().memory_info().rss) / 2**20
