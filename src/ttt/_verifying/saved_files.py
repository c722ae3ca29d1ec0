"""Plays the games of a function that writes files, each from the user's files as they are.

The walk asks for boards in an order that no game has, so a file could hide a memory from it. Here
each board is asked with just the files that the moves before it have left.
"""

from collections.abc import Iterator
from itertools import islice

from ttt._boards import after_each_move, with_mark
from ttt._model.errors import GaveUp
from ttt._model.evidence import Evidence
from ttt._model.obstacles.of_functions import AnswerChanged
from ttt._model.strategy import Answer
from ttt._running.engine import RECORD_HASH_SEED
from ttt._running.pool import Pool
from ttt._running.workspace.workspace import MOST_CHANGED_MEGABYTES
from ttt._verifying.side_run import SideRun

_MOST_MOVES = 5000  # a side of 3x3 has 1,332 at most, unless the engine has a choice of moves
_MOST_FRESH_STARTS = 36
_NOT_PUT_BACK = (
    "It writes files that ttt cannot put back between its games. Have it write only plain files, "
    f"of at most {MOST_CHANGED_MEGABYTES} MB in all."
)


def play_in_order(run: SideRun, so_far: Evidence) -> Evidence:
    if not any(runner.child.has_written() for runner in run.bench.recorded.runners):
        return Evidence()
    run.announce("playing games from fresh files")
    first_moves = ((board, cell) for board in run.openings() for cell in run.record[board].cells)
    starts = list(islice(first_moves, _MOST_FRESH_STARTS))
    for opening, cell in starts:
        with run.bench.engine.pool(RECORD_HASH_SEED) as fresh:
            answers = _answers_from(opening, cell, run, fresh)
            for board, again in islice(answers, _MOST_MOVES // len(starts)):
                run.bench.watch(1)
                first = run.record[board]
                if again.fault or not set(again.cells) <= set(first.cells):
                    changed = AnswerChanged(board, first, again, "with the files of its own game")
                    return Evidence(obstacles=(changed,))
    return Evidence()


def _answers_from(board: str, cell: int, run: SideRun, pool: Pool) -> Iterator[tuple[str, Answer]]:
    """On this board, under the rolls that gave this cell, and on each board that can follow."""
    yield board, pool.play(run.side, board, run.record[board].rolls_for(cell))
    child = pool.runners[0].child
    files = child.workspace.changes() if child.workspace else None
    for later in after_each_move(with_mark(board, cell, run.side)):
        for reply in run.record[later].cells if later in run.record else ():
            if files is None or not (child.workspace and child.workspace.restore(files)):
                raise GaveUp(_NOT_PUT_BACK, later)
            yield from _answers_from(later, reply, run, pool)
