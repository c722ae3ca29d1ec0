"""Ends the tree of a loop that rolls until it likes the result.

    while board[cell := random.randrange(9)] != ".":
        pass

That tree has no end. But when the loop comes round to its roll, all that decides the rest is in
its variables. If another run has been there with the same values, that run explores the rest.
"""

import dis
import pickle
from functools import cache
from types import CodeType, FrameType

from ttt._running.watching import origins
from ttt._running.watching.rolls import Rolls
from ttt._running.watching.snapshot import Snapshot

Choices = tuple[int, ...]


class _Loop:
    """One visit to a loop, known by the first roll in it."""

    def __init__(self, frame: FrameType, rolls: Rolls) -> None:
        self.frame = frame
        self.instruction = frame.f_lasti
        self.entered_by = tuple(rolls.choices)
        self.outside = Snapshot({"": frame.f_globals}) if frame.f_back else None

    def state(self) -> bytes | None:
        """The values of its variables, if they are all that it has changed."""
        if self.outside is None or self.outside.has_changed():
            return None
        try:
            return pickle.dumps(dict(self.frame.f_locals))
        except Exception:
            return None


class _Loops:
    def __init__(self) -> None:
        self._rolls: Rolls | None = None
        self._current: _Loop | None = None
        self._first_to_reach: dict[tuple[Choices, bytes], Choices] = {}

    def before_roll(self, rolls: Rolls) -> None:
        if not rolls.branching:
            return
        if rolls is not self._rolls:
            self._rolls, self._current = rolls, None
            if rolls.script == "e":  # a new tree
                self._first_to_reach.clear()
        frame, loop = origins.caller(), self._current
        if not origins.is_own(frame.f_code.co_filename):
            return
        span = _while_loop_around(frame.f_code, frame.f_lasti)
        if span is None:
            return
        if loop is None or loop.frame is not frame or loop.instruction not in span:
            self._current = _Loop(frame, rolls)
        elif loop.instruction == frame.f_lasti and (state := loop.state()):
            path = tuple(rolls.choices)
            rolls.looped = self._first_to_reach.setdefault((loop.entered_by, state), path) != path


@cache
def _while_loop_around(code: CodeType, instruction: int) -> range | None:
    """None also where an iterator holds a place in the loop that no variable shows."""
    if "map" in code.co_names:
        return None
    found = None
    for step in dis.get_instructions(code):
        if step.opname == "FOR_ITER" and step.offset <= instruction < step.argval:
            return None
        if step.opcode in dis.hasjrel and step.argval <= instruction <= step.offset:
            found = found or range(step.argval, step.offset + 1)
    return found


before_roll = _Loops().before_roll
