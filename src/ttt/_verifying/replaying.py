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
    interference, turn = None, 0
    for ply, board in enumerate(boards := boards_along(start, moves)):
        if engine.to_move(board) != side or engine.is_over(board, game):
            continue
        answer = play(board, rolls[turn] if turn < len(rolls) else "")
        interference, turn = interference or answer.interference, turn + 1
        if ply == len(moves) or moves[ply] not in answer.cells:
            fault, followed = fault_in(answer, board), tuple(moves[:ply])
            failure = fault and Counterexample(fault[0], start, followed, tuple(rolls), fault[1])
            return Replay(followed, failure, answer, interference)
    lost = engine.winner(boards[-1], game) not in (None, side)
    failure = Counterexample("loss", start, tuple(moves), tuple(rolls)) if lost else None
    return Replay(tuple(moves), failure, None, interference)


def recorded_rolls(line: BadLine, strategy: Strategy) -> tuple[str, ...]:
    """The rolls under which the record says that the engine plays this line."""
    rolls = []
    for board, cell in zip(boards_along(line.start, line.moves), (*line.moves, None), strict=True):
        if answer := strategy.get(board):
            if cell is not None:
                rolls.append(answer.rolls_for(cell))
            elif answer.fault:
                rolls.append(answer.fault.rolls)
            else:
                rolls.append(
                    next((answer.rolls_for(c) for c in answer.cells if board[c] != "."), "")
                )
    return tuple(rolls)
