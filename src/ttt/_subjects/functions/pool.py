"""Several processes of one engine, which share out the boards so that none is asked twice."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice
from typing import Self

from ttt._model.strategy import Answer
from ttt._subjects.functions.enumeration import Enumerator, RollBudget
from ttt._subjects.functions.runners import Runner
from ttt._subjects.functions.spreading import Spreading
from ttt._subjects.functions.threads import Batch, Threads

_BATCH_SECONDS = 0.1
_MAX_BATCH = 8192
_PATIENCE_SECONDS = 2  # for a process to end by itself


class Pool:
    def __init__(
        self, runners: Sequence[Runner], budget: RollBudget, spreading: Spreading | None = None
    ) -> None:
        """With `spreading` the pool adds spare processes when answers prove slow.

        Those only save time. At the first trouble they are dropped and the boards asked again.
        """
        self._budget = budget
        self._runners = list(runners)
        self._lasting = len(runners)  # those after them are the spares
        self._spreading = spreading
        self._has_spread = False
        self.forgets_between_sides = False  # so that a cache of one side's cannot mislead the other
        self._last_side: str | None = None
        self._threads = Threads()
        self._batch_size = 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        with ExitStack() as stops:  # each process is stopped, even after a second Ctrl-C
            for runner in self._runners:
                stops.callback(runner.child.close)
            if self._threads.unfinished:
                for runner in self._runners:
                    runner.child.abort()
            self._threads.stop()
            for runner in self._runners:
                runner.child.stop(patience=0 if error_type else _PATIENCE_SECONDS)

    @property
    def runners(self) -> list[Runner]:
        """For the caller to use directly, so this waits until no thread does."""
        self._threads.wait_until_idle()
        return list(self._runners)

    def play(self, side: str, board: str, rolls: str = "") -> Answer:
        """One live answer, under the given rolls."""
        self._turn_to(side)
        return self.runners[0].run(side, [board], [rolls])[0].answer

    def answers(
        self, side: str, boards: Iterable[str], watch: Callable[[int], None] = lambda _: None
    ) -> Iterator[Answer]:
        """All that the engine may do on each board, in order. `watch` hears of each batch."""
        self._turn_to(side)
        for answers in self._answered_batches(side, iter(boards)):
            watch(len(answers))
            yield from answers

    @property
    def output(self) -> str:
        """The end of what the engine has printed."""
        return self.runners[0].child.output

    def _turn_to(self, side: str) -> None:
        if self.forgets_between_sides and self._last_side not in (None, side):
            for runner in self.runners:
                runner.child.close(_PATIENCE_SECONDS)
        self._last_side = side

    def drop_spares(self) -> None:
        """Go back for good to the processes that the pool began with."""
        self._spreading = None
        spares = self._runners[self._lasting :]
        if not spares:
            return
        for runner in spares:
            runner.child.abort()
        self._threads.stop()
        for runner in spares:
            runner.child.close()
        del self._runners[self._lasting :]

    def _answered_batches(self, side: str, remaining: Iterator[str]) -> Iterator[list[Answer]]:
        self._batch_size = 1  # boards of another ply may cost far more
        under_way: deque[Batch] = deque()
        try:
            while boards := list(islice(remaining, self._batch_size)):
                self._spread_if_slow()
                if len(self._runners) > 1:
                    under_way.append(self._submit(side, boards))
                    yield from self._collect(under_way, leave=2 * len(self._runners))
                else:
                    yield from self._collect(under_way, leave=0)
                    yield self._ask(self._runners[0], side, boards)
            yield from self._collect(under_way, leave=0)
        finally:
            for batch in under_way:
                batch.cancelled = True

    def _submit(self, side: str, boards: list[str]) -> Batch:
        for runner in self._runners[len(self._threads) :]:
            self._threads.add(partial(self._ask, runner))
        batch = Batch(side, boards)
        self._threads.submit(batch)
        return batch

    def _collect(self, under_way: deque[Batch], leave: int) -> Iterator[list[Answer]]:
        """The answers to the oldest batches, until only `leave` are under way."""
        while len(under_way) > leave:
            batch = under_way.popleft()
            outcome = batch.wait()
            if self._has_spread and _shows_trouble(outcome):
                self.drop_spares()
                outcome = self._ask(self._runners[0], batch.side, batch.boards)
            if isinstance(outcome, BaseException):
                raise outcome
            yield outcome

    def _ask(self, runner: Runner, side: str, boards: list[str]) -> list[Answer]:
        child = runner.child
        was_running = child.process is not None
        began = time.perf_counter()
        try:
            answers = Enumerator(runner, self._budget).answers(side, boards)
        except BaseException:
            child.stop()  # it may still be answering
            raise
        seconds = time.perf_counter() - began
        fitting = int(len(boards) * _BATCH_SECONDS / max(seconds, 1e-9))
        self._batch_size = max(1, min(fitting, 2 * len(boards), _MAX_BATCH))
        if was_running and (spreading := self._spreading):  # loading says nothing about moves
            spreading.note(len(boards), seconds)
        return answers

    def _spread_if_slow(self) -> None:
        if self._spreading and self._spreading.wants_another(self._runners):
            self._has_spread = True
            self._runners.append(self._spreading.new_runner())


def _shows_trouble(outcome: list[Answer] | BaseException) -> bool:
    return isinstance(outcome, BaseException) or any(answer.fault for answer in outcome)
