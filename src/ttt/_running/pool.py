"""Several processes of one engine, which share out the boards so that none is asked twice."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from queue import SimpleQueue
from types import TracebackType
from typing import Self

from ttt._model.strategy import Answer
from ttt._running.enumeration import Enumerator
from ttt._running.runners import Runner

_BATCH_SECONDS, _MAX_BATCH = 0.1, 8192


class Pool:
    def __init__(self, runners: Sequence[Runner], max_reruns: int) -> None:
        self.runners = runners
        self._idle: SimpleQueue[Enumerator] = SimpleQueue()
        for runner in runners:
            self._idle.put(Enumerator(runner, max_reruns))
        self._batch = 1
        self._threads = None
        if runners[1:]:
            from concurrent.futures import ThreadPoolExecutor  # slow to import

            self._threads = ThreadPoolExecutor(len(runners))

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        try:
            if self._threads:
                if self._idle.qsize() < len(self.runners):
                    for runner in self.runners:
                        runner.child.abort()
                self._threads.shutdown(cancel_futures=True)
            for runner in self.runners:
                runner.child.stop(patience=0 if kind else 2)
        finally:
            for runner in self.runners:
                runner.child.stop()

    def play(self, side: str, board: str, draws: str = "") -> Answer:
        """One live answer, under the given draws."""
        return self.runners[0].run(side, [board], [draws])[0].answer

    def answers(
        self, side: str, boards: Iterable[str], watch: Callable[[int], None] = lambda _: None
    ) -> Iterator[Answer]:
        """All that the engine may do on each board, in order. `watch` hears of each batch."""
        for batch in self._answered(side, iter(boards)):
            watch(len(batch))
            yield from batch

    def _answered(self, side: str, boards: Iterator[str]) -> Iterator[list[Answer]]:
        self._batch = 1  # boards of another ply may cost far more
        batches = iter(lambda: list(islice(boards, self._batch)), [])
        if self._threads is None:
            yield from (self._answer(side, batch) for batch in batches)
            return
        futures = (self._threads.submit(self._answer, side, batch) for batch in batches)
        running = deque(islice(futures, 2 * len(self.runners)))
        try:
            while running:
                answered = running[0].result()
                running.popleft()
                running.extend(islice(futures, 1))
                yield answered
        except Exception:
            for future in [future for future in running if not future.cancel()]:
                future.exception()  # wait, so that the pool is idle for its next user
            raise

    def _answer(self, side: str, boards: list[str]) -> list[Answer]:
        worker, began = self._idle.get(), time.monotonic()
        try:
            answers = worker.answers(side, boards)
        except BaseException:
            worker.runner.child.stop()  # it may still be answering
            raise
        finally:
            self._idle.put(worker)
        fitting = int(len(boards) * _BATCH_SECONDS / (time.monotonic() - began + 1e-9))
        self._batch = max(1, min(fitting, 2 * len(boards), _MAX_BATCH))
        return answers
