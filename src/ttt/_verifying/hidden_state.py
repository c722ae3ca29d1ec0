"""Tests that the record describes the engine, by asking for every answer again.

How it asks depends on what the engine's calls were seen to change, and never on the time of day,
the seed or the number of processes. docs/randomness.md gives the reasons.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice

from ttt import engine
from ttt._boards import after_each_move
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import HiddenState
from ttt._model.obstacles.of_functions import (
    AnswerChanged,
    RemembersTheOtherSide,
    UnenumeratedOnlyLater,
)
from ttt._model.strategy import pack, unpack
from ttt._running.engine import LIVE_HASH_SEED
from ttt._running.enumeration import MOST_RERUNS
from ttt._running.pool import Pool
from ttt._running.roll_tree import Branch
from ttt._verifying.side_run import SideRun

_MOST_FRESH_STARTS = 36
_MORE_HASH_SEEDS = 4
_SHARE_FOR_EACH_SEED = 10  # one position in this many
_MOST_EXTRA_QUESTIONS = 5000  # for each way of asking, so that a large record costs little more
_QUESTIONS_AFTER_THE_OTHER_SIDE = 500
_REPEATING_SECONDS = 0.5  # of processor time
_QUESTIONS_BETWEEN_LOOKS = 40
_LAST_BRANCHES = Branch((MOST_RERUNS,) * 9).script  # a host takes too high a branch for the last


class _RecordIsWrong(Exception):
    """Ends the asking at the first sign that the board and the rolls do not fix the answer."""

    def __init__(self, obstacle: HiddenState) -> None:
        self.obstacle = obstacle


def ask_again(run: SideRun, so_far: Evidence) -> Evidence:
    run.announce("asking again")
    asker = _Asker(run)
    try:
        if not run.bench.engine.ours:
            asker.look_for_hidden_state()
        asker.ask_the_rest()
    except _RecordIsWrong as wrong:
        return Evidence(obstacles=(wrong.obstacle,))
    return Evidence(asked_again=True)


class _Asker:
    def __init__(self, run: SideRun) -> None:
        self._run = run
        self._engine = run.bench.engine
        self._asked: set[int] = set()

    def look_for_hidden_state(self) -> None:
        seen = [runner.changes() for runner in self._run.bench.recorded.runners]
        is_followed = any(changes.followed for changes in seen)
        is_unfollowed = any(changes.tables or changes.others for changes in seen)
        openings = list(islice(self._run.openings(), _MOST_FRESH_STARTS))
        if is_unfollowed:
            self._from_fresh_starts(openings, is_followed)
            if any(answer.rolls for answer in self._run.record.packed.values()):
                self._after_other_rolls()
            # The other side's record must not depend on this side's.
            for runner in (*self._run.bench.recorded.runners, *self._run.bench.live.runners):
                runner.child.stop(patience=1)
            if self._run.settings.side == "both":
                self._after_the_other_side()
            return
        self._under_other_hash_seeds(openings)
        if is_followed:
            with self._engine.pool(LIVE_HASH_SEED) as pool:
                self._go_round(pool, openings, must_finish=True, repeat=False)

    def ask_the_rest(self) -> None:
        rest = [position for position in self._run.asked_here if position not in self._asked]
        random.Random(0).shuffle(rest)
        self._compare(self._run.bench.live, rest, "in a fresh process")

    def _from_fresh_starts(self, openings: Sequence[str], is_followed: bool) -> None:
        """As in a real game, an opening is a process's first call, and its lines come after it."""
        for seed, opening in enumerate(openings, LIVE_HASH_SEED):
            positions = list(islice(self._below(opening), _MOST_EXTRA_QUESTIONS // len(openings)))
            with self._engine.pool(seed) as fresh:
                self._ask(fresh, positions, "in a fresh process")
                if opening == openings[-1]:  # a process whose first call was a real one
                    self._go_round(fresh, openings, must_finish=is_followed, repeat=True)

    def _after_other_rolls(self) -> None:
        """The first run on a board fills any cache, which may then hide what other rolls do."""
        run, cells = self._run, self._engine.game.cells
        positions = run.asked_here[:_MOST_EXTRA_QUESTIONS]
        for scripts in (cycle([_LAST_BRANCHES]), (f"s{seed}" for seed in count())):
            with self._engine.pool(LIVE_HASH_SEED) as fresh:
                for position, script in zip(positions, scripts, strict=False):
                    run.bench.watch(1)
                    board, first = unpack(position, cells), run.record.packed[position]
                    again = fresh.play(run.side, board, script)
                    if not set(again.cells) <= set(first.cells) or (
                        again.fault and not first.fault
                    ):
                        where = "where other rolls came first"
                        raise _RecordIsWrong(AnswerChanged(board, first, again, where))

    def _after_the_other_side(self) -> None:
        """A cache whose key lacks the mark is sound until the engine changes sides."""
        empty = "." * self._engine.game.cells
        board = empty if self._run.side == "O" else engine.play(empty, 0)
        positions = self._run.asked_here[:_QUESTIONS_AFTER_THE_OTHER_SIDE]
        with self._engine.pool(LIVE_HASH_SEED) as pool:
            pool.play(engine.to_move(board), board)
            try:
                self._compare(pool, positions, "after a move for the other side")
            except _RecordIsWrong:
                raise _RecordIsWrong(RemembersTheOtherSide()) from None

    def _under_other_hash_seeds(self, openings: Sequence[str]) -> None:
        """The openings are left out, because they are most of what a slow engine costs."""
        later = self._some_positions(but=openings)
        for number in range(_MORE_HASH_SEEDS):
            with self._engine.pool(LIVE_HASH_SEED + 1 + number) as fresh:
                self._compare(fresh, later[number::_SHARE_FOR_EACH_SEED], "under another hash seed")

    def _go_round(
        self, pool: Pool, openings: Sequence[str], must_finish: bool, repeat: bool
    ) -> None:
        """Ask one process for the positions, from the last moves back to the openings.

        A variable is followed only once it has been seen to change, so each time that one more is
        found, a whole round must still come. With `repeat`, a quick engine goes round many times.
        """
        later, size = self._some_positions(but=openings), _QUESTIONS_BETWEEN_LOOKS
        batches = [later[first : first + size] for first in range(0, len(later), size)]
        batches += [[pack(opening)] for opening in openings]
        batches_due = len(batches) if must_finish else 0
        followed, questions = 0, 0
        (runner,) = pool.runners
        enough_seconds = runner.child.processor_seconds() + _REPEATING_SECONDS if repeat else 0
        for batch in cycle(batches):
            self._ask(pool, batch, "after other calls")
            questions += len(batch)
            batches_due -= 1
            if (now_followed := len(runner.changes().followed)) > followed:
                followed, batches_due = now_followed, len(batches)
            if batches_due > 0:
                continue
            if not repeat or questions >= _MOST_EXTRA_QUESTIONS:
                return
            if runner.child.processor_seconds() >= enough_seconds:
                return

    def _some_positions(self, but: Sequence[str]) -> list[int]:
        """All of a small record, or an even share of a large one. The last moves come first."""
        positions, left_out = self._run.asked_here, set(map(pack, but))
        step = len(positions) // _MOST_EXTRA_QUESTIONS + 1
        return [position for position in positions[::-step] if position not in left_out]

    def _below(self, opening: str) -> Iterator[int]:
        """The recorded positions that follow an opening, one line after another."""
        waiting, met = [opening], set()
        while waiting:
            board = waiting.pop()
            if board not in met and board in self._run.record:
                met.add(board)
                yield pack(board)
                for cell in self._run.record[board].cells:
                    waiting += after_each_move(engine.play(board, cell))

    def _ask(self, pool: Pool, positions: Sequence[int], where: str) -> None:
        self._compare(pool, positions, where)
        self._asked.update(positions)

    def _compare(self, pool: Pool, positions: Sequence[int], where: str) -> None:
        run, cells = self._run, self._engine.game.cells
        boards = (unpack(position, cells) for position in positions)
        answers = pool.answers(run.side, boards, run.bench.watch)
        for position, again in zip(positions, answers, strict=True):
            first = run.record.packed[position]
            if again.unenumerated:
                raise _RecordIsWrong(UnenumeratedOnlyLater(again.unenumerated))
            if again is not first and not again.plays_like(first):
                raise _RecordIsWrong(AnswerChanged(unpack(position, cells), first, again, where))
            if again.slow and not again.rolls:
                run.slow_answers[unpack(position, cells)] = again
