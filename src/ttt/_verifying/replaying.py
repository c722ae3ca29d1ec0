"""Plays a line on the engine itself. Only a line that repeats here can refute it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ttt import engine
from ttt._boards import boards_along
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.results import BadLine, Counterexample, Kind
from ttt._model.strategy import Answer, Strategy

Play = Callable[[str, str], Answer]  # board, rolls -> one live answer


class Replay(NamedTuple):
    moves: tuple[int, ...]  # as far as the engine followed
    failure: Counterexample | None
    answer: Answer | None = None  # its last one, if that left the line or came after its end
    interference: Obstacle | None = None


def fault_in(answer: Answer, board: str) -> tuple[Kind, str] | None:
    if answer.fault:
        return answer.fault.kind, answer.fault.detail
    taken = [cell for cell in answer.cells if board[cell] != "."]
    return ("illegal", f"It answered {taken[0]}, which is taken.") if taken else None


def replay(
    play: Play, game: Game, side: str, start: str, moves: Sequence[int], rolls: Sequence[str]
) -> Replay:
    boards, rolls_left = boards_along(start, moves), iter(rolls)
    interference = None
    for ply, board in enumerate(boards):
        if engine.to_move(board) != side or engine.is_over(board, game):
            continue
        answer = play(board, next(rolls_left, ""))
        interference = interference or answer.interference
        if ply < len(moves) and moves[ply] in answer.cells:
            continue
        followed, failure = tuple(moves[:ply]), None
        if fault := fault_in(answer, board):
            kind, detail = fault
            failure = Counterexample(kind, start, followed, tuple(rolls), detail)
        return Replay(followed, failure, answer, interference)
    lost = engine.winner(boards[-1], game) not in (None, side)
    failure = Counterexample("loss", start, tuple(moves), tuple(rolls)) if lost else None
    return Replay(tuple(moves), failure, None, interference)


def recorded_rolls(line: BadLine, strategy: Strategy) -> tuple[str, ...]:
    """The rolls under which the record says that the engine plays this line."""
    *boards, last = boards_along(line.start, line.moves)
    rolls = [
        strategy[board].rolls_for(cell)
        for board, cell in zip(boards, line.moves, strict=True)
        if board in strategy
    ]
    if last in strategy:
        rolls.append(_rolls_of_fault(strategy[last], last))
    return tuple(rolls)


def _rolls_of_fault(answer: Answer, board: str) -> str:
    if answer.fault:
        return answer.fault.rolls
    taken = [cell for cell in answer.cells if board[cell] != "."]
    return answer.rolls_for(taken[0]) if taken else ""
