"""Plays a line on the engine itself. Only a line that repeats here can refute it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ttt import engine
from ttt._boards import boards_along
from ttt._game import Game
from ttt._results import BadLine, Counterexample, Kind
from ttt._strategy import Answer, Strategy

Play = Callable[[str, str], Answer]  # board, draws -> one live answer


class Replay(NamedTuple):
    moves: tuple[int, ...]  # as far as the engine followed
    failure: Counterexample | None
    answer: Answer | None = None  # its last one, if that left the line or came after its end
    doubt: str | None = None


def fault_in(answer: Answer, board: str) -> tuple[Kind, str] | None:
    if answer.fault:
        return answer.fault.kind, answer.fault.detail
    taken = [cell for cell in answer.cells if board[cell] != "."]
    return ("illegal", f"It answered {taken[0]}, which is taken.") if taken else None


def replay(
    play: Play, game: Game, side: str, start: str, moves: Sequence[int], draws: Sequence[str]
) -> Replay:
    doubt, turn = None, 0
    for ply, board in enumerate(boards := boards_along(start, moves)):
        if engine.to_move(board) != side or engine.is_over(board, game):
            continue
        answer = play(board, draws[turn] if turn < len(draws) else "")
        doubt, turn = doubt or answer.doubt, turn + 1
        if ply == len(moves) or moves[ply] not in answer.cells:
            fault, followed = fault_in(answer, board), tuple(moves[:ply])
            failure = fault and Counterexample(fault[0], start, followed, tuple(draws), fault[1])
            return Replay(followed, failure, answer, doubt)
    lost = engine.winner(boards[-1], game) not in (None, side)
    failure = Counterexample("loss", start, tuple(moves), tuple(draws)) if lost else None
    return Replay(tuple(moves), failure, None, doubt)


def recorded_draws(line: BadLine, strategy: Strategy) -> tuple[str, ...]:
    """The draws under which the record says that the engine plays this line."""
    draws = []
    for board, cell in zip(boards_along(line.start, line.moves), (*line.moves, None), strict=True):
        if answer := strategy.get(board):
            if cell is not None:
                draws.append(answer.draws_for(cell))
            elif answer.fault:
                draws.append(answer.fault.draws)
            else:
                draws.append(
                    next((answer.draws_for(c) for c in answer.cells if board[c] != "."), "")
                )
    return tuple(draws)
