"""Teaches with losing lines alone, never with the right move.

A move is struck out only if the opponent wins at once after it, or can go on to a board where
every move has been shown to lose. So no move that holds is ever struck. Each round strikes a new
one, so the teaching ends.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from ttt._boards import boards_along
from ttt._learning.examiner import Examiner
from ttt._players.learner.player import Learner
from ttt.engine import to_move

Ending = Literal["no-losing-line", "round-limit", "cannot-hold"]


class Lessons(NamedTuple):
    ending: Ending
    rounds: int
    losing_lines: Mapping[int, int]  # by round: the first, the last and some between


def move_to_strike(learner: Learner, side: str, line: Sequence[int]) -> tuple[str, int] | None:
    """The side's last move in a losing line at which it has another move left."""
    boards = boards_along("." * learner.game.cells, line[:-1])
    for board, cell in zip(reversed(boards), reversed(line), strict=True):
        if to_move(board) == side and len(learner.moves_left(board)) > 1:
            return board, cell
    return None


def teach(
    learner: Learner, side: str, max_rounds: int, progress: Callable[[str], None] = lambda _: None
) -> Lessons:
    examiner, rounds, losing_lines = Examiner(learner, side), 0, dict[int, int]()

    def end(ending: Ending) -> Lessons:
        return Lessons(ending, rounds, losing_lines | {rounds: examiner.whole_walk().lines.loss})

    while line := examiner.losing_line():
        if not (mistake := move_to_strike(learner, side, line)):
            return end("cannot-hold")
        if rounds >= max_rounds:
            return end("round-limit")
        if _is_milestone(rounds):
            losing_lines[rounds] = examiner.whole_walk().lines.loss
        board, cell = mistake
        learner.strike_out(board, cell)
        examiner.forget(board)
        rounds += 1
        progress(f"teaching {side}, round {rounds:,}")
    return end("no-losing-line")


def _is_milestone(rounds: int) -> bool:
    """0, 5, 10, 20, 50, 100 and so on. Counting takes a whole walk, too much for every round."""
    without_zeros = str(rounds).rstrip("0")
    return rounds == 0 or (rounds >= 5 and without_zeros in ("1", "2", "5"))
