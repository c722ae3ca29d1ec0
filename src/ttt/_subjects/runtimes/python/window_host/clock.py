"""The program's time. It runs as usual, but every wait is skipped, and the clock jumps to match."""

import threading
import time
from collections.abc import Callable

from ttt._subjects.runtimes.python.chance.patching import replace

FRAME_SECONDS = 0.1  # fewer frames than a screen shows, since each must be looked at
real_sleep = time.sleep
_real_monotonic = time.monotonic
_LONGEST_SLEEP_OF_A_THREAD = 0.005  # a thread that only ticks must not spin


class Clock:
    def __init__(self) -> None:
        self.skipped = 0.0  # seconds. Timers go by this alone, so a slow machine changes nothing
        self._began = _real_monotonic()

    def install(self, before_sleep: Callable[[], None]) -> None:
        def sleep(_real: object, seconds: float) -> None:
            if threading.current_thread() is threading.main_thread():
                before_sleep()
                self.skipped += float(seconds)
            else:
                real_sleep(min(float(seconds), _LONGEST_SLEEP_OF_A_THREAD))

        replace(time, "sleep", sleep)
        for name in ("time", "monotonic", "perf_counter"):
            replace(time, name, lambda real: real() + self.skipped)

    def skip_to(self, moment: float) -> None:
        self.skipped = max(self.skipped, moment)

    def milliseconds(self) -> int:
        return round(1000 * (_real_monotonic() - self._began + self.skipped))


clock = Clock()
