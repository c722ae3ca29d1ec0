"""Finds every move that a random engine could make, by running it again with each draw forced.

A host marks a run as capped once the widths of its draws multiply past the cap. If no run is
capped, each has a share of at least 1/cap of the tree, so there are at most `cap` of them.
"""

import time
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_functions import RollsChanged, TooManyRolls
from ttt._model.strategy import Answer
from ttt._running.runners import Run, Runner

# Once the proof is lost anyway, a few runs on each board are enough to look for a real loss.
_SAMPLE_RUNS, _SAMPLE_WIDTH, _SAMPLE_SECONDS = 40, 10, 0.02
Branch = tuple[tuple[int, ...], tuple[int, ...]]  # the choices to force, and their draws' widths


class Enumerator:
    def __init__(self, runner: Runner, cap: int) -> None:
        self.runner, self._cap = runner, cap
        self._sampling: dict[str, Obstacle] = {}  # side -> why it can no longer be proved

    def answers(self, side: str, boards: Sequence[str]) -> list[Answer]:
        runs = self.runner.run(side, boards, ["e"] * len(boards))
        return [
            self._all_draws(side, board, run) if run.widths else run.answer
            for board, run in zip(boards, runs, strict=True)
        ]

    def _all_draws(self, side: str, board: str, first: Run) -> Answer:
        runs: list[Run] = []
        pending: deque[Branch] = deque()
        began = time.monotonic()

        def take(branch: Branch, run: Run) -> None:
            runs.append(run)
            if gap := self._gap(branch, run, board):
                self._sampling.setdefault(side, gap)
            pending.extend(_siblings(branch[0], run.widths, side in self._sampling))

        take(((), ()), first)
        while pending:
            if side in self._sampling and (
                len(runs) >= _SAMPLE_RUNS or time.monotonic() - began > _SAMPLE_SECONDS * len(board)
            ):
                break
            size = 1 if first.answer.slow else 10 if side in self._sampling else 200
            batch = [pending.popleft() for _ in range(min(size, len(pending)))]
            scripts = ["e" + ",".join(map(str, choices)) for choices, _ in batch]
            for branch, run in zip(
                batch, self.runner.run(side, [board] * len(batch), scripts), strict=True
            ):
                take(branch, run)
        return _merged(runs, self._sampling.get(side))

    def _gap(self, branch: Branch, run: Run, board: str) -> Obstacle | None:
        if run.answer.unenumerated:
            return run.answer.unenumerated
        if run.capped:
            return TooManyRolls(board, self._cap)
        if run.widths[: len(branch[1])] != branch[1]:
            return RollsChanged(board)
        return None


def _siblings(forced: tuple[int, ...], widths: tuple[int, ...], few: bool) -> Iterator[Branch]:
    """Past the forced choices a run took branch 0. These are the branches that it passed by."""
    for depth in range(len(forced), len(widths)):
        width, taken = widths[depth], forced + (0,) * (depth - len(forced))
        cut = few and width > _SAMPLE_WIDTH
        for choice in (width - 1, *range(1, _SAMPLE_WIDTH)) if cut else range(1, width):
            yield (*taken, choice), widths[: depth + 1]


def _merged(runs: Sequence[Run], gap: Obstacle | None) -> Answer:
    draws: dict[int, str] = {}
    chances: Counter[int] = Counter()
    for run in runs:
        for cell in run.answer.cells:
            draws.setdefault(cell, run.answer.rolls_for(cell))
            chances[cell] += run.chance  # type: ignore[assignment]
    cells, answers = tuple(sorted(draws)), [run.answer for run in runs]
    known = not gap and all(len(answer.cells) <= 1 for answer in answers)
    return Answer(
        cells,
        fault=next((answer.fault for answer in answers if answer.fault), None),
        chances=tuple(Fraction(chances[cell]) for cell in cells) if known else None,
        rolls=tuple(draws[cell] for cell in cells),
        unenumerated=gap,
        interference=next((answer.interference for answer in answers if answer.interference), None),
        slow=any(answer.slow for answer in answers),
    )
