"""Plays the games of a function that writes files, each from the user's files as they are.

The walk asks for boards in an order that no game has, so a file could hide a memory from it. Here
each board is asked with just the files that the moves before it have left.
"""

from ttt._boards import after_each_move, with_mark
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_functions import AnswerChanged
from ttt._running.engine import RECORD_HASH_SEED
from ttt._running.pool import Pool
from ttt._running.workspace.workspace import Changes
from ttt._verifying.side_run import SideRun

MOST_QUESTIONS = 5000  # a side of 3x3 has 1,332 at most, unless the engine has a choice of moves


def play_in_order(run: SideRun, so_far: Evidence) -> Evidence:
    if not any(runner.child.has_written() for runner in run.bench.recorded.runners):
        return Evidence()
    run.announce("playing games from fresh files")
    openings = list(run.openings())
    with run.bench.engine.pool(RECORD_HASH_SEED) as pool:
        games = _Games(run, pool)
        for number, opening in enumerate(openings, 1):
            games.most_questions = MOST_QUESTIONS * number // len(openings)
            if obstacle := games.from_the_start(opening):
                return Evidence(obstacles=(obstacle,))
    return Evidence()


class _Games:
    def __init__(self, run: SideRun, pool: Pool) -> None:
        self.most_questions = 0
        self._questions = 0
        self._run, self._pool = run, pool
        child = pool.runners[0].child
        child.start()
        if child.launch.load:
            child.loaded()
        assert child.workspace
        self._workspace = child.workspace
        self._as_loaded = self._workspace.changes()

    def from_the_start(self, opening: str) -> Obstacle | None:
        return self._onward(opening, self._as_loaded)

    def _onward(self, board: str, files: Changes | None) -> Obstacle | None:
        """Asks for this board, and for all that can follow it."""
        run, recorded = self._run, self._run.record[board]
        for cell in recorded.cells:
            if self._questions >= self.most_questions:
                return None
            self._questions += 1
            run.bench.watch(1)
            if files is not None:  # or else they are too large, and stay as they are
                self._workspace.restore(files)
            again = self._pool.play(run.side, board, recorded.rolls_for(cell))
            if again.fault or not set(again.cells) <= set(recorded.cells):
                return AnswerChanged(board, recorded, again, "with the files of its own game")
            left = self._workspace.changes()
            for later in after_each_move(with_mark(board, cell, run.side)):
                if later in run.record and (obstacle := self._onward(later, left)):
                    return obstacle
        return None
