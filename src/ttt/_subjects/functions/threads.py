"""A thread for each of an engine's processes. They take batches of boards from one queue.

`concurrent.futures` would do, but a Ctrl-C that lands inside it can leave one of its locks held.
"""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Lock, Thread

from ttt._model.errors import GaveUp
from ttt._model.strategy import Answer
from ttt._processes.process_tree import WAKE_SECONDS

Ask = Callable[[str, list[str]], list[Answer]]  # takes a side and boards


class Batch:
    def __init__(self, side: str, boards: list[str]) -> None:
        self.side = side
        self.boards = boards
        self.cancelled = False
        self.outcome: list[Answer] | BaseException | None = None
        self._unfinished = Lock()
        self._unfinished.acquire()

    def run(self, ask: Ask) -> None:
        try:
            if self.cancelled:
                raise GaveUp("The run was stopped.")
            self.outcome = ask(self.side, self.boards)
        except BaseException as error:
            self.outcome = error
        self._unfinished.release()

    def wait(self) -> list[Answer] | BaseException:
        while self.outcome is None:
            self._unfinished.acquire(timeout=WAKE_SECONDS)
        return self.outcome


class Threads:
    def __init__(self) -> None:
        self._queue: SimpleQueue[Batch | None] = SimpleQueue()  # None ends the threads
        self._threads: list[Thread] = []
        self._submitted: list[Batch] = []

    def __len__(self) -> int:
        return len(self._threads)

    @property
    def unfinished(self) -> list[Batch]:
        return [batch for batch in self._submitted if batch.outcome is None]

    def add(self, ask: Ask) -> None:
        thread = Thread(target=_serve, args=(self._queue, ask), name="ttt pool", daemon=True)
        thread.start()
        self._threads.append(thread)

    def submit(self, batch: Batch) -> None:
        self._submitted = [*self.unfinished, batch]
        self._queue.put(batch)

    def wait_until_idle(self) -> None:
        for batch in self.unfinished:
            batch.wait()

    def stop(self) -> None:
        """Cancel the batches that have not begun, and wait for the rest."""
        for batch in self.unfinished:
            batch.cancelled = True
        self._queue.put(None)
        for thread in self._threads:
            while thread.is_alive():
                thread.join(WAKE_SECONDS)
        self._threads.clear()
        self._queue = SimpleQueue()


def _serve(queue: SimpleQueue[Batch | None], ask: Ask) -> None:
    while (batch := queue.get()) is not None:
        batch.run(ask)
    queue.put(None)  # for the next thread
