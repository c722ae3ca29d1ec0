"""Runs tasks in several workers at once, and keeps them together under the memory limit."""

import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from ttt._cli.grading.messages import News, Task, send
from ttt._model.errors import GaveUp
from ttt._model.results import Unjudged
from ttt._processes.memory import megabytes_of
from ttt._processes.process_tree import WAKE_SECONDS, ProcessTree
from ttt._report.class_folder import put_aside
from ttt._report.scores import Graded, graded_by

# -P keeps the current folder, where a student may have a random.py, out of the worker's imports.
WORKER = (sys.executable, "-P", "-m", "ttt._cli.grading.worker")
_MEGABYTES_FOR_A_WORKER = 200  # with Z3, Hypothesis and the processes of a usual engine
_SECONDS_BETWEEN_WEIGHINGS = 0.5
_SECONDS_TO_LEAVE = 5
_LOST = "The process that was judging it ended early. Verify this engine alone."

Listener = Callable[[Task, News], None]
Inbox = SimpleQueue[tuple["_Worker", News | None]]  # None means that the worker has ended


def run_side_by_side(
    tasks: Sequence[Task], cores: int, max_memory: int, scratch: Path, listener: Listener
) -> None:
    """A task that had to make room is run again later, beside fewer others and at last alone.

    So no engine's verdict depends on how much memory its neighbours take.
    """
    at_once = min(cores, max_memory // _MEGABYTES_FOR_A_WORKER)
    while tasks:
        at_once = max(1, min(at_once, len(tasks)))
        with_cores = [_with_its_share(task, cores, at_once) for task in tasks]
        with ExitStack() as cleanup:
            put_off = _Round(with_cores, scratch, listener, cleanup).run(at_once, max_memory)
        tasks = [task for task in tasks if task.number in put_off]
        at_once //= 2


def _with_its_share(task: Task, cores: int, at_once: int) -> Task:
    if at_once == 1:  # it runs just as it would if it were verified alone
        return task
    return task._replace(settings=task.settings._replace(jobs=cores // at_once))


def _lost(task: Task) -> Graded:
    graded = graded_by(task.rubric, Unjudged(task.name, _LOST, GaveUp.exit_code))
    if task.put_aside_in:
        put_aside(task.put_aside_in, graded, str(task.arguments.engine))
    return graded


class _Worker:
    def __init__(self, inbox: Inbox, scratch: Path) -> None:
        # A worker that is killed cannot remove its temporary files, so they go where ttt can.
        temporary = {"TMPDIR": str(scratch)}
        pipe = subprocess.PIPE
        self._tree = ProcessTree(WORKER, env=temporary, stdin=pipe, stdout=pipe)
        tasks, news = self._tree.leader.stdin, self._tree.leader.stdout
        assert tasks is not None
        assert news is not None
        self._tasks, self._news = tasks, news
        self._is_stopped = False
        threading.Thread(target=self._listen, args=(inbox,), daemon=True).start()

    def _listen(self, inbox: Inbox) -> None:
        try:
            with self._news, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    inbox.put((self, pickle.load(self._news)))
        finally:
            inbox.put((self, None))

    def give(self, task: Task) -> None:
        with suppress(OSError):  # if it has ended, the inbox will tell
            send(self._tasks, task)

    def megabytes(self) -> float:
        """With all that it started."""
        return megabytes_of(self._tree.leader.pid)

    def stop(self, patience: float = 0) -> None:
        if self._is_stopped:
            return
        with suppress(OSError):
            self._tasks.close()
        self._tree.wait(patience)
        self._is_stopped = True
        self._tree.close()


class _Round:
    """Takes each task once."""

    def __init__(
        self, tasks: Sequence[Task], scratch: Path, listener: Listener, cleanup: ExitStack
    ) -> None:
        self._waiting = deque(tasks)
        self._scratch, self._listener, self._cleanup = scratch, listener, cleanup
        self._inbox: Inbox = SimpleQueue()
        self._busy: dict[_Worker, Task] = {}
        self._put_off: set[int] = set()

    def run(self, at_once: int, max_memory: int) -> set[int]:
        """Returns the numbers of the tasks that were stopped to make room."""
        for _ in range(at_once):
            self._start_a_worker()
        next_weighing = 0.0
        while self._busy:
            with suppress(Empty):
                self._hear(*self._inbox.get(timeout=WAKE_SECONDS))
            if len(self._busy) > 1 and time.monotonic() >= next_weighing:
                self._make_room(max_memory)
                next_weighing = time.monotonic() + _SECONDS_BETWEEN_WEIGHINGS
        return self._put_off

    def _start_a_worker(self) -> None:
        if self._waiting:
            worker = _Worker(self._inbox, self._scratch)
            self._cleanup.callback(worker.stop)
            self._give_next_task(worker)

    def _give_next_task(self, worker: _Worker) -> None:
        if self._waiting:
            self._busy[worker] = self._waiting.popleft()
            worker.give(self._busy[worker])
        else:
            worker.stop(patience=_SECONDS_TO_LEAVE)

    def _hear(self, worker: _Worker, news: News | None) -> None:
        if worker not in self._busy:  # it was stopped
            return
        task = self._busy[worker]
        if news is None:
            self._replace(worker)
            self._listener(task, _lost(task))
            return
        self._listener(task, news)
        if isinstance(news, Graded):
            del self._busy[worker]
            self._give_next_task(worker)

    def _make_room(self, max_memory: int) -> None:
        megabytes = {worker: worker.megabytes() for worker in self._busy}
        if sum(megabytes.values()) > max_memory:
            largest = max(megabytes, key=lambda worker: megabytes[worker])
            self._put_off.add(self._busy[largest].number)
            self._replace(largest)

    def _replace(self, worker: _Worker) -> None:
        del self._busy[worker]
        worker.stop()
        self._start_a_worker()
