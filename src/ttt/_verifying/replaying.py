"""Plays one line on the engine itself."""

from collections.abc import Sequence
from typing import NamedTuple

from ttt import engine
from ttt._boards import boards_along
from ttt._checks.game_log import fault_in
from ttt._model.choices import Moves
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.results import BadLine, Counterexample
from ttt._model.strategy import Answer, Strategy
from ttt._model.subject import LiveGame, Turn


class Replay(NamedTuple):
    moves: Moves  # as far as the engine followed
    failure: Counterexample | None = None
    excuse: Obstacle | None = None  # why that failure may be ttt's doing
    answer: Answer | None = None  # its last one, if that left the line or came after its end
    obstacle: Obstacle | None = None  # why the game could not be followed


def replay(
    live: LiveGame,
    game: Game,
    start: str,
    moves: Sequence[int],
    draws: Sequence[str],
    claim: str = "",
) -> Replay:
    """`claim` names one that the last move breaks."""
    boards, draws_left = boards_along(start, moves), list(draws)
    turns: list[tuple[str, Turn]] = []
    for ply, board in enumerate(boards):
        if engine.to_move(board) != live.side:
            continue
        turn, followed = live.play(board, "/".join([*draws_left, ""])), tuple(moves[:ply])
        del draws_left[: turn.rolls.count("/") + 1]
        turns.append((board, turn))
        if turn.obstacle:
            return Replay(followed, obstacle=turn.obstacle)
        if engine.is_over(board, game) or (ply < len(moves) and moves[ply] in turn.answer.cells):
            continue
        if fault := fault_in(turn.answer, board):
            return Replay(followed, *seen_in(BadLine(fault.kind, start, followed), turns, live))
        return Replay(followed, answer=turn.answer)
    line = BadLine("claim" if claim else "loss", start, tuple(moves), claim=claim)
    if not claim and engine.winner(boards[-1], game) in (None, live.side):
        return Replay(line.moves)
    return Replay(line.moves, *seen_in(line, turns, live))


def seen_in(
    line: BadLine, turns: Sequence[tuple[str, Turn]], live: LiveGame
) -> tuple[Counterexample, Obstacle | None]:
    """A bad line that these turns played, and any reason to think it ttt's doing."""
    last_board, last_turn = turns[-1]
    fault = None if line.kind in ("loss", "claim") else fault_in(last_turn.answer, last_board)
    draws = tuple("/".join(turn.rolls for _, turn in turns).split("/"))
    failure = Counterexample(
        line.kind,
        line.start,
        line.moves,
        draws if any(draws) else (),
        detail=fault.detail if fault else "",
        transcript=live.transcript,
        claim=line.claim,
        marks_swapped=live.marks_swapped,
    )
    excuses = [turn.answer.excuse for _, turn in turns if turn.answer.excuse]
    return failure, excuses[0] if excuses else None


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
