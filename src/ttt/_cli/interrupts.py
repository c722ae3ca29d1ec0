"""Turns each request to stop into a KeyboardInterrupt, so that ttt cleans up as it unwinds."""

import signal
import time

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP")  # Windows lacks the last
_SECONDS_TO_CLEAN_UP = 5


def unwind_on_signals() -> None:
    deaf_until = 0.0

    def interrupt(*_: object) -> None:
        """A second Ctrl-C would break off the cleaning up, so it counts only if that is stuck."""
        nonlocal deaf_until
        if time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + _SECONDS_TO_CLEAN_UP
            raise KeyboardInterrupt

    for ending in signal.Signals:
        is_under_nohup = ending.name == "SIGHUP" and signal.getsignal(ending) == signal.SIG_IGN
        if ending.name in _ENDINGS and not is_under_nohup:
            signal.signal(ending, interrupt)
