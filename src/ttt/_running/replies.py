"""Turns the facts that a host reports into an answer, and into the obstacles that go with it."""

from collections.abc import Callable
from typing import NamedTuple

from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_functions import (
    Lacked,
    RemembersEarlierCalls,
    StandInRead,
    StandInUsed,
    UnseenSource,
    UnsetVariable,
    Waited,
)
from ttt._model.strategy import Answer, Fault
from ttt._running.protocol import Outcome, Reply, Variation

ReadMove = Callable[[Outcome], Answer]


class Run(NamedTuple):
    """One call of an engine. `protocol.Reply` explains the fields."""

    answer: Answer
    widths: tuple[int, ...] = ()
    chance: tuple[str, str] = ("1", "1")
    seconds: float = 0
    capped: bool = False
    looped: bool = False


def run_from(reply: Reply, read_move: ReadMove) -> Run:
    answer = _answer_in(reply, read_move)
    steered_by = _steered_by(reply, answer, read_move)
    answer = Answer(
        answer.cells,
        fault=answer.fault._replace(rolls=reply.rolls) if answer.fault else None,
        chances=answer.chances,
        rolls=(reply.rolls,) * len(answer.cells) if reply.rolls else None,
        unenumerated=steered_by or answer.unenumerated,
        interference=_interference(reply, answer, steered_by),
        slow=reply.slow,
    )
    return Run(answer, reply.widths, reply.chance, reply.seconds, reply.capped, reply.looped)


def _answer_in(outcome: Outcome, read_move: ReadMove) -> Answer:
    return Answer((), Fault("crash", outcome.error)) if outcome.error else read_move(outcome)


def _steered_by(reply: Reply, answer: Answer, read_move: ReadMove) -> Obstacle | None:
    """What the move may depend on, besides the board and the enumerated rolls."""
    causes: list[Reply | Variation] = [reply]
    for variation in reply.variations:
        if not _answer_in(variation.outcome, read_move).plays_like(answer):
            causes.append(variation)
    for cause in causes:
        if cause.unset:
            return UnsetVariable(cause.unset)
    if reply.stand_in_read:
        return StandInRead(reply.stand_in_read)
    for cause in causes:
        if cause.source:
            return UnseenSource(cause.source)
        if cause.remembered:
            return RemembersEarlierCalls(cause.remembered)
    return None


def _interference(reply: Reply, answer: Answer, steered_by: Obstacle | None) -> Obstacle | None:
    """Why a failure in this run might be ttt's doing, and not the engine's."""
    if isinstance(steered_by, UnsetVariable | StandInRead):
        return steered_by
    if reply.waited:
        return Waited()
    if reply.lacked:
        return Lacked(reply.lacked)
    if reply.stand_in_used and answer.fault:
        return StandInUsed(reply.stand_in_used)
    return None
