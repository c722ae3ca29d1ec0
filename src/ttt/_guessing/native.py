"""Tells an engine in the native form, which is judged as it stands, from one that only looks it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ttt._guessing.clues import Function
from ttt._guessing.prober import Prober, Trial
from ttt._guessing.reading import Reading, token

# Its author had another kind of board in mind.
_WRONG_TYPE = re.compile(
    r"'str' object|string ind|substring not found|must be str|is not a function|read only property"
)


def native_reading(function: Function, options: Mapping[str, Any]) -> Reading | None:
    """The native call, if the function's parameters allow it."""
    roles, positional = [], ["board", "me"]
    for parameter in function.parameters:
        if parameter.name == "game":
            roles.append("game")
        elif positional:
            roles.append(positional.pop(0))
        elif parameter.name in options:
            roles.append(token(options[parameter.name]))
        elif parameter.optional:
            roles.append("default")
        else:
            return None
    if positional and not function.open:
        return None
    return Reading(function.name, "string", ".", ("X", "O"), "both", (*roles, *positional))


def writes_into_its_board(code: str) -> bool:
    """JavaScript ignores a write into a string, so such an engine would play on, and badly."""
    return bool(re.search(r"\]\s*=[^=]", code)) and not re.search(
        r"\.\.\.\w|split\(|Array\.from\(\w", code
    )


def declares_native(function: Function) -> bool:
    names = [
        parameter.name.lstrip("_") for parameter in function.parameters if parameter.name != "game"
    ]
    return names[:2] == ["board", "player"] or function.name == "move"


def is_surely_native(function: Function, reading: Reading, prober: Prober) -> bool:
    """Its name and signature say so, and it does not object to a string."""
    if function.name != "move" and not declares_native(function):
        return False
    if function.name == "move" and function.parameters and function.parameters[0].text:
        return True
    if prober.game.cells > 64:
        return function.name == "move"  # probes of that size take long to make
    boards = [probe.board for probe in prober.probes[:6]]
    replies = prober.replies(reading, boards, 1.0)
    if replies and replies[-1].get("timed_out"):
        return function.name == "move"
    values = [reply.get("value") for reply in replies]
    cells = [value.get("set") if isinstance(value, dict) else [value] for value in values]
    return function.name == "move" and all(
        each and all(type(c) is int and 0 <= c < len(board) and board[c] == "." for c in each)
        for board, each in zip(boards, cells, strict=True)
    )


def is_native_by_default(
    function: Function, reading: Reading, prober: Prober, trials: Sequence[Trial]
) -> bool:
    """With no reading confirmed: is this a native engine that is simply weak or broken?"""
    if any(trial.reading == reading and trial.legal == 1 for trial in prober.try_reading(reading)):
        return True
    replies = prober.replies(reading, [probe.board for probe in prober.probes[:6]], 1.0)
    objects = all(_WRONG_TYPE.search(reply.get("error", "")[-200:]) for reply in replies)
    legal_on = {(trial.reading.board, trial.reading.empty) for trial in trials if trial.legal == 1}
    fits_another = bool(legal_on) and ("string", ".") not in legal_on
    return declares_native(function) and not objects and not fits_another
