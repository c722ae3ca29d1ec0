"""Stops a run that has used up its processor time, in the way that the memory limit does."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from ttt._model.errors import BadInput, GaveUp
from ttt._processes import memory
from ttt._processes.this_process import processor_seconds
from ttt._processes.watch import Watch

_EVERY_SECONDS = 0.25


@contextmanager
def within_budget(seconds: float | None, watch: Watch) -> Iterator[None]:
    finished = Event()
    thread = Thread(target=_enforce, args=(seconds, watch, finished), daemon=True)
    thread.start()
    try:
        yield
    except BadInput as error:  # it may come of a process that was stopped
        raise watch.stopped_for or error from None
    finally:
        finished.set()
        thread.join()


def _enforce(seconds: float | None, watch: Watch, finished: Event) -> None:
    if seconds is None:
        return
    used, before = 0.0, processor_seconds()
    while not finished.wait(_EVERY_SECONDS):
        now = processor_seconds()
        used += max(now - before, 0)  # the sum falls when a process is killed with its parent
        before = now
        if used > seconds:
            why = f"The budget of {seconds:g} s of processor time was used up. Raise --budget."
            watch.stopped_for = GaveUp(why)
            for stop in memory.running.copy().values():
                stop(GaveUp(why))
