"""Stops a call that has used too much processor time, in a way that works on every system."""

import signal
import threading
from collections.abc import Callable
from time import process_time, sleep
from typing import Any

THREAD_NAME = "ttt's time limit"
_POLL_SECONDS = 0.02


class Stopped(BaseException):
    """Ends the engine's code from outside. Not an Exception, so that little can catch it."""


class OutOfTime(Stopped):
    """The call's limit ran out."""


class TimeLimit:
    def __init__(self) -> None:
        self._deadline: float | None = None
        self._thread = threading.Thread(target=self._watch, name=THREAD_NAME, daemon=True)

    def run(self, seconds: float, call: Callable[[], Any]) -> Any:
        if self._thread.ident is None:
            signal.signal(signal.SIGINT, self._stop)
            self._thread.start()
        self._deadline = process_time() + seconds
        try:
            return call()
        finally:
            self._deadline = None

    def _is_over(self) -> bool:
        deadline = self._deadline
        return deadline is not None and process_time() > deadline

    def _watch(self) -> None:
        while True:
            sleep(_POLL_SECONDS)
            if self._is_over():
                signal.raise_signal(signal.SIGINT)  # its handler runs in the main thread

    def _stop(self, *_: Any) -> None:
        if self._is_over():
            raise OutOfTime
