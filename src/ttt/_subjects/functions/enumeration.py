"""Finds every move that a random engine could make, by running it again with each roll forced.

A host marks a run as capped once the widths of its rolls multiply past the cap. If no run is
capped, each has a share of at least 1/cap of the tree, so there are at most `cap` of them.
"""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ttt._model.choices import Branch, RollTree
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_functions import RollsChanged, RollsTooSlow, TooManyRolls
from ttt._model.strategy import Answer
from ttt._model.subject import Turn
from ttt._subjects.functions.runners import Runner

# Without --max-reruns, a board may always have a few re-runs, and more if there is time for them.
FEW_RERUNS = 10_000
MOST_RERUNS = 1_000_000
_SECONDS_TO_JUDGE_BY = 0.25  # less says too little about how long the rest will take
# Once the proof is lost anyway, a few runs on each board are enough to look for a real loss.
_SAMPLE_RUNS = 12
_SAMPLE_WIDTH = 8
_LARGEST_BATCH = 2000


class RollBudget:
    """How far to enumerate. A pool's processes share one, so their number decides nothing."""

    def __init__(self, max_reruns: int | None, seconds: float) -> None:
        """With no `max_reruns`, each side has `seconds` of processor time for its large trees."""
        self.max_reruns = max_reruns
        self.seconds = seconds
        self.spent = {"X": 0.0, "O": 0.0}
        self._lost_at: dict[tuple[str, int], Obstacle] = {}  # by side and number of free cells

    def note_lost_proof(self, side: str, board: str, why: Obstacle) -> None:
        self._lost_at.setdefault((side, board.count(".")), why)

    def lost_before(self, side: str, board: str) -> Obstacle | None:
        """Why there can be no proof, if that was found earlier in the game than this board."""
        for free_cells in range(board.count(".") + 1, len(board) + 1):
            if why := self._lost_at.get((side, free_cells)):
                return why
        return None


class Enumerator(NamedTuple):
    runner: Runner
    budget: RollBudget

    def answers(self, side: str, boards: Sequence[str]) -> list[Answer]:
        runs = self.runner.run(side, boards, [Branch().script] * len(boards))
        return [
            self._every_move(side, board, run) if run.widths else run.answer
            for board, run in zip(boards, runs, strict=True)
        ]

    def _every_move(self, side: str, board: str, first: Turn) -> Answer:
        tree, moves = RollTree(), _Moves()
        obstacle = self.budget.lost_before(side, board)
        branches, runs = tree.take(1), [first]
        while branches:
            for branch, run in zip(branches, runs, strict=True):
                moves.add(run)
                obstacle = obstacle or self._obstacle_in(run, branch, moves, side, board)
                tree.grow(branch, run.widths, _SAMPLE_WIDTH if obstacle else None)
            # Batches grow slowly, so that a tree that is too slow is given up early.
            size = _SAMPLE_RUNS - moves.runs if obstacle else min(moves.runs, _LARGEST_BATCH)
            branches = tree.take(size)
            runs = self.runner.run(side, [board] * len(branches), [b.script for b in branches])
        if obstacle:
            self.budget.note_lost_proof(side, board, obstacle)
        if moves.runs > FEW_RERUNS:
            self.budget.spent[side] += moves.seconds
        return moves.answer(obstacle)

    def _obstacle_in(
        self, run: Turn, branch: Branch, moves: "_Moves", side: str, board: str
    ) -> Obstacle | None:
        budget = self.budget
        if run.answer.unenumerated:
            return run.answer.unenumerated
        if not branch.fits(run.widths):
            return RollsChanged(board)
        if run.capped:
            return TooManyRolls(board, budget.max_reruns or MOST_RERUNS)
        size = math.prod(run.widths)  # of the tree, if all its runs are like this one
        if budget.max_reruns or size <= FEW_RERUNS:
            return None
        if max(run.widths) > FEW_RERUNS:  # so wide a roll would be made on every board
            return TooManyRolls(board, FEW_RERUNS)
        expected = moves.seconds / moves.runs * max(size, moves.runs)
        if moves.seconds > _SECONDS_TO_JUDGE_BY and budget.spent[side] + expected > budget.seconds:
            return RollsTooSlow(board, budget.seconds)
        return None


class _Moves:
    """What the runs on one board add up to."""

    def __init__(self) -> None:
        self.runs = 0
        self.seconds = 0.0
        self._rolls: dict[int, str] = {}  # for each cell, rolls that lead to it
        self._chances: Counter[tuple[int, tuple[str, str]]] = Counter()  # runs, by cell and chance
        self._ways: Counter[int] = Counter()  # by cell, the runs that a game would go on from
        self._odds_are_known = True
        self._rest = Answer(())  # the first fault, and the like

    def add(self, run: Turn) -> None:
        answer, rest = run.answer, self._rest
        if self.runs:  # the first run may have had caches to fill
            self.seconds += run.seconds
        self.runs += 1
        for cell in answer.cells:
            self._rolls.setdefault(cell, answer.rolls_for(cell))
            self._chances[cell, run.chance] += 1
            self._ways[cell] += not run.looped
        if run.looped or len(answer.cells) > 1:
            self._odds_are_known = False
        self._rest = Answer(
            (),
            fault=rest.fault or answer.fault,
            excuse=rest.excuse or answer.excuse,
            slow=rest.slow or answer.slow,
        )

    def answer(self, obstacle: Obstacle | None) -> Answer:
        cells = tuple(sorted(self._rolls))
        chances = dict.fromkeys(cells, Fraction(0))
        for (cell, (part, whole)), runs in self._chances.items():
            chances[cell] += runs * Fraction(int(part), int(whole))
        return self._rest._replace(
            cells=cells,
            chances=tuple(chances.values()) if self._odds_are_known and not obstacle else None,
            rolls=tuple(self._rolls[cell] for cell in cells),
            unenumerated=obstacle,
            ways=tuple(self._ways[cell] for cell in cells),
        )
