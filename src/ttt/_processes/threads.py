"""Waits for several of an engine's processes at once, or keeps watch beside other work."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event, Thread
from typing import TypeVar

from ttt._processes.this_process import cores

Item = TypeVar("Item")
Made = TypeVar("Made")
_MOST_JOBS_UNASKED = 8  # each may be a Java machine or node, with some 50 MB


def jobs_for(asked_for: int | None, most: int) -> int:
    return min(asked_for or min(cores(), _MOST_JOBS_UNASKED), most)


def side_by_side(work: Callable[[Item], Made], items: Iterable[Item], jobs: int) -> list[Made]:
    """In the order of the items. With one job, only the caller's thread is used."""
    if jobs == 1:
        return list(map(work, items))
    threads = ThreadPoolExecutor(jobs)
    try:
        return list(threads.map(work, items))
    except Exception:
        threads.shutdown(cancel_futures=True)
        raise
    finally:  # after Ctrl-C, one may still wait for a slow engine
        threads.shutdown(wait=False, cancel_futures=True)


@contextmanager
def meanwhile(work: Callable[[Event], None]) -> Iterator[None]:
    """Runs `work` in a thread. It must return once its event is set, at the end of the `with`."""
    finished = Event()
    thread = Thread(target=work, args=(finished,), daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
