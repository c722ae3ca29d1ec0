"""Plays every game of a function that writes files, each from the user's files as they are.

The walk asks for boards in an order that no game has, so a file could hide a memory from it. Here
each board is asked under every roll, with just the files that the moves before it have left.
"""

import math
from collections.abc import Iterable, Iterator

from ttt._boards import after_each_move, with_mark
from ttt._model.errors import GaveUp
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_functions import (
    AnswerChanged,
    RollsChanged,
    TooManyGamesWithFiles,
    UnenumeratedOnlyLater,
)
from ttt._running.engine import RECORD_HASH_SEED
from ttt._running.replies import Run
from ttt._running.roll_tree import Branch, RollTree
from ttt._running.runners import Runner
from ttt._running.workspace.workspace import MOST_CHANGED_MEGABYTES, Changes, contents_of
from ttt._verifying.side_run import SideRun

# An engine that never loses on 3x3 makes at most 127,573 moves in all its games on one side.
_MOST_MOVES = 130_000
_MOST_FRESH_STARTS = 100
_NOT_PUT_BACK = (
    "It writes files that ttt cannot put back between its games. Have it write only plain files, "
    f"of at most {MOST_CHANGED_MEGABYTES} MB in all."
)


def play_in_order(run: SideRun, so_far: Evidence) -> Evidence:
    if not run.bench.recorded.has_written():
        return Evidence()
    run.announce("playing games from fresh files")
    with run.bench.engine.pool(RECORD_HASH_SEED) as pool:
        obstacle = next(_Games(run, pool.runners[0]).obstacles(), None)
    return Evidence(obstacles=(obstacle,) if obstacle else ())


class _Games:
    def __init__(self, run: SideRun, runner: Runner) -> None:
        self._run = run
        self._runner = runner
        self._moves = 0
        self._fresh_starts = 0

    def obstacles(self) -> Iterator[Obstacle]:
        """None, if every game was played and each move was one of the record's."""
        openings = list(self._run.openings())
        if len(self._run.record) > _MOST_MOVES or len(openings) > _MOST_FRESH_STARTS:
            yield TooManyGamesWithFiles()
        for opening in openings:
            yield from self._obstacles_from(opening, None)

    def _obstacles_from(self, board: str, files: Changes | None) -> Iterator[Obstacle]:
        """`files` are what the game's earlier moves have left. A first move has none."""
        tree, played_on = RollTree(), []
        while branches := tree.take(1):
            (branch,) = branches
            call = self._call(board, files, branch)
            if obstacle := self._obstacle_in(call, board, branch):
                yield obstacle
            if self._is_too_much(call, is_a_first_move=files is None):
                yield TooManyGamesWithFiles()
            tree.grow(branch, call.widths)
            files_left = self._files_left(board)
            outcome = call.answer.cells, contents_of(files_left)
            if outcome not in played_on:  # many rolls may come to the same
                played_on.append(outcome)
                for next_board in self._next_boards(board, call.answer.cells):
                    yield from self._obstacles_from(next_board, files_left)

    def _next_boards(self, board: str, cells: Iterable[int]) -> Iterator[str]:
        """Those on which the engine is to move again, after it has taken one of these cells."""
        for cell in cells:
            replies = after_each_move(with_mark(board, cell, self._run.side))
            yield from (reply for reply in replies if reply in self._run.record)

    def _call(self, board: str, files: Changes | None, branch: Branch) -> Run:
        self._run.bench.watch(1)
        self._moves += 1
        if files is None:
            self._fresh_starts += 1
            self._runner.child.start_afresh()
        elif not self._runner.child.put_back(files):
            raise GaveUp(_NOT_PUT_BACK, board)
        return self._runner.run(self._run.side, [board], [branch.script])[0]

    def _files_left(self, board: str) -> Changes:
        workspace = self._runner.child.workspace
        files = workspace.changes() if workspace else None
        if files is None:
            raise GaveUp(_NOT_PUT_BACK, board)
        return files

    def _obstacle_in(self, call: Run, board: str, branch: Branch) -> Obstacle | None:
        recorded, answer = self._run.record[board], call.answer
        if answer.fault or not set(answer.cells) <= set(recorded.cells):
            return AnswerChanged(board, recorded, answer, "with the files of its own game")
        if answer.unenumerated:
            return UnenumeratedOnlyLater(answer.unenumerated)
        return None if branch.fits(call.widths) else RollsChanged(board)

    def _is_too_much(self, call: Run, is_a_first_move: bool) -> bool:
        """It also looks at the rolls still to be tried here, so as to give up early."""
        most_rolls = _MOST_FRESH_STARTS if is_a_first_move else _MOST_MOVES
        if call.capped or math.prod(call.widths) > most_rolls:
            return True
        return self._moves > _MOST_MOVES or self._fresh_starts > _MOST_FRESH_STARTS
