"""Ends the tree of a loop that rolls until it likes the result.

    while board[cell := random.randrange(9)] != ".":
        pass

That tree has no end. But when the loop comes round to its roll, all that decides the rest is in
its variables. If another run has been there with the same values, that run explores the rest.
"""

import dis
import inspect
import pickle
from functools import cache
from types import CodeType, FrameType
from typing import NamedTuple

from ttt._subjects.runtimes.python.chance import origins
from ttt._subjects.runtimes.python.chance.rolls import Rolls
from ttt._subjects.runtimes.python.chance.snapshot import Snapshot
from ttt._subjects.runtimes.python.chance.taint import is_tainted

Choices = tuple[int, ...]
_GENERATORS = inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR


class _Site(NamedTuple):
    """A roll in a `while` loop."""

    loop: range  # of instructions
    lead_up: range  # those before the roll whose results are still to be used, as in `a() + roll`
    overwritten: frozenset[str]  # variables that are set again before anything reads them


class _Visit(NamedTuple):
    """One visit to a loop, known by the first roll in it."""

    frame: FrameType
    instruction: int
    lead_up: range
    entered_by: Choices


class _Loops:
    def __init__(self) -> None:
        self._rolls: Rolls | None = None
        self._visit: _Visit | None = None
        self._outside: Snapshot | None = None  # as it was when the visit began
        self._outside_of: object = None

    def before_roll(self, rolls: Rolls) -> None:
        if not rolls.branching:
            return
        if rolls is not self._rolls:
            self._rolls, self._visit = rolls, None
        if self._visit and self._visit.frame.f_lasti in self._visit.lead_up:
            self._visit = None  # what this roll gives will be in no variable at the next one
        frame, visit, path = origins.caller(), self._visit, tuple(rolls.choices)
        site = _site_of(frame.f_code, frame.f_lasti)
        if site is None:
            return
        is_new = visit is None or visit.frame is not frame or visit.instruction not in site.loop
        if visit is None or is_new:
            visit = self._visit = _Visit(frame, frame.f_lasti, site.lead_up, path)
        state = _state_of(frame, site) if visit.instruction == frame.f_lasti else None
        if is_new and (self._outside_of is not frame.f_globals or not self._outside_is_as_it_was()):
            self._outside = Snapshot([frame.f_globals]) if state else None  # it is slow to take
            self._outside_of = frame.f_globals
        if state and self._outside_is_as_it_was():
            rolls.looped = rolls.loop_states.setdefault((visit.entered_by, state), path) != path

    def _outside_is_as_it_was(self) -> bool:
        outside = self._outside
        return outside is not None and outside.is_whole and not outside.has_changed()


def _state_of(frame: FrameType, site: _Site) -> bytes | None:
    """A tainted value is left out: if it decides anything, there is no proof anyway."""
    variables = {
        name: value
        for name, value in frame.f_locals.items()
        if name not in site.overwritten and not is_tainted(value)
    }
    try:
        return pickle.dumps((frame.f_lasti, variables))
    except Exception:  # it holds something that cannot be compared
        return None


@cache
def _site_of(code: CodeType, instruction: int) -> _Site | None:
    """None also where an iterator holds a place in the loop that no variable shows."""
    if not origins.is_own(code.co_filename) or "map" in code.co_names:
        return None
    if code.co_flags & _GENERATORS:  # whoever takes its values moves on between its turns
        return None
    steps, loop = list(dis.get_instructions(code)), None
    for step in steps:
        if step.opname == "FOR_ITER" and step.offset <= instruction < step.argval:
            return None
        if step.opcode in dis.hasjrel and step.argval <= instruction <= step.offset:
            loop = loop or range(step.argval, step.offset + 1)
    if loop is None:
        return None
    before = [step for step in steps if loop.start <= step.offset <= instruction]
    lead_up = range(_start_of_statement(before), before[-1].offset)
    return _Site(loop, lead_up, _overwritten(steps, lead_up))


def _start_of_statement(steps: list[dis.Instruction]) -> int:
    """Of the last one among them: the last step before which Python's stack held no value."""
    start, depth = 0, 0
    for step in steps:
        if depth == 0:
            start = step.offset
        depth = max(0, depth + dis.stack_effect(step.opcode, step.arg, jump=False))
    return start


def _overwritten(steps: list[dis.Instruction], lead_up: range) -> frozenset[str]:
    """In `total += roll`, the old total is read before the roll, and so it still counts."""
    first_uses: dict[str, str] = {}
    for step in steps:
        if step.offset > lead_up.stop and step.opcode in dis.hasjrel:
            break
        if step.offset >= lead_up.start and step.opcode in dis.haslocal:
            # Newer Pythons join two steps into one, as in STORE_FAST_LOAD_FAST.
            name, *second = step.argval if isinstance(step.argval, tuple) else [step.argval]
            first_uses.setdefault(name, "LOAD" if step.offset in lead_up else step.opname)
            for name in second:
                first_uses.setdefault(name, "".join(step.opname.split("_")[-2:]))
    return frozenset(name for name, use in first_uses.items() if use.startswith("STORE"))


before_roll = _Loops().before_roll
