"""Turns the facts that a host reports into a turn, with the obstacles that go with it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ttt._model.game import Game
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_functions import Lacked, StandInRead, StandInUsed, UnseenSource, Waited
from ttt._model.strategy import Answer, Fault
from ttt._model.subject import Turn
from ttt._model.text import one_line
from ttt._subjects.archives import in_users_terms
from ttt._subjects.runtimes.protocol import Reply, Value


def turn_from(reply: Reply, game: Game) -> Turn:
    answer = (
        Answer((), Fault("crash", in_users_terms(reply.error)))
        if reply.error
        else _move_in(reply.value, game)
    )
    made_up = StandInRead(reply.stand_in_read) if reply.stand_in_read else None
    answer = answer._replace(
        fault=answer.fault._replace(rolls=reply.rolls) if answer.fault else None,
        rolls=(reply.rolls,) * len(answer.cells) if reply.rolls else None,
        unenumerated=made_up or (UnseenSource(reply.source) if reply.source else None),
        excuse=made_up or _excuse(reply, answer),
        slow=reply.slow,
    )
    return Turn(
        answer,
        reply.rolls,
        reply.widths,
        looped=reply.looped,
        capped=reply.capped,
        chance=reply.chance,
        seconds=reply.seconds,
    )


def _move_in(value: Value, game: Game) -> Answer:
    if not (isinstance(value, dict) and "set" in value):
        return answer_from([value], shown(value), game)
    answer = answer_from(value["set"], shown(value), game)
    if value.get("even") and not answer.fault:
        return answer._replace(chances=(Fraction(1, len(answer.cells)),) * len(answer.cells))
    return answer


def _excuse(reply: Reply, answer: Answer) -> Obstacle | None:
    """Why a failure in this turn might be ttt's doing, and not the engine's."""
    if reply.waited:
        return Waited()
    if reply.lacked:
        return Lacked(reply.lacked)
    if reply.stand_in_used and answer.fault:
        return StandInUsed(reply.stand_in_used)
    return None


def answer_from(cells: Sequence[Any], said: str, game: Game) -> Answer:
    on_board = [cell for cell in cells if type(cell) is int and 0 <= cell < game.cells]
    fault = None
    if not cells or len(on_board) < len(cells):
        fault = Fault("illegal", f"It answered {said}, which is not a cell of the board.")
    return Answer(tuple(sorted(set(on_board))), fault)


def shown(value: Any) -> str:
    """A value from a host, much as its author would write it."""
    match value:
        case int():
            return repr(value)
        case {"repr": text}:
            return one_line(text)
        case {"set": []}:
            return "an empty set"
        case {"set": items}:
            return one_line("{" + ", ".join(map(shown, items)) + "}")
        case {"dict": pairs}:
            entries = (f"{shown(key)}: {shown(item)}" for key, item in pairs)
            return one_line("{" + ", ".join(entries) + "}")
        case list():
            return one_line("[" + ", ".join(map(shown, value)) + "]")
    return one_line(repr(value))
