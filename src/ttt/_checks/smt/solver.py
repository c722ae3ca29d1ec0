"""One Z3 solver that keeps what it has learned, and reads its models as lines of play."""

import math
import threading
import time
from functools import cache
from typing import NamedTuple

import z3

from ttt._checks.smt.encoding import Encoding
from ttt._model.errors import GaveUp

SECONDS = 300  # for all its questions together
VERSION = f"Z3 {z3.get_version_string()}"


class Undecided(GaveUp):
    """Z3 said neither `sat` nor `unsat`, which shows nothing either way."""


class Proposal(NamedTuple):
    """A line that the constraints allow."""

    boards: tuple[str, ...]  # each one on which a player is to move, from the start
    moves: tuple[int, ...]  # one fewer than the boards, if the engine gets stuck on the last
    breaks_claim: bool = False  # with its last move


class Solver:
    def __init__(self, encoding: Encoding) -> None:
        self._encoding = encoding
        self._seconds_left: float = SECONDS
        context = z3.Context()  # threads that share Z3's global context crash the process
        self._variable = cache(lambda name: z3.Bool(name, context))
        self._z3 = z3.SolverFor("QF_FD", ctx=context)  # the fastest for pure Booleans
        # Z3 takes over Ctrl-C while it works, which only one thread can do safely.
        self._z3.set(ctrl_c=threading.current_thread() is threading.main_thread())
        self.add(encoding.rules)

    def add(self, text: str) -> None:
        self._z3.from_string(text)  # raises on a parse error

    def find(self, goal: str) -> Proposal | None:
        """A line in which `goal` holds, or None for `unsat`. Any other outcome is an error."""
        if self._seconds_left <= 0:
            raise Undecided(f"Z3 had no verdict after {SECONDS} s.")
        self._z3.set(timeout=math.ceil(self._seconds_left * 1000))
        began = time.monotonic()
        outcome = self._z3.check(self._variable(goal))
        self._seconds_left -= time.monotonic() - began
        if outcome == z3.unsat:
            return None
        if outcome == z3.sat:
            return self._line_in(self._z3.model())
        if "keyboard" in self._z3.reason_unknown():
            raise KeyboardInterrupt
        raise Undecided(f"Z3 answered unknown ({self._z3.reason_unknown()}).")

    def _line_in(self, model: z3.ModelRef) -> Proposal:
        def holds(name: str) -> bool:
            return bool(z3.is_true(model.eval(self._variable(name))))

        cells = range(self._encoding.game.cells)
        board = ["."] * len(cells)
        for cell in cells:
            for mark in "XO":
                if holds(f"{mark.lower()}0_{cell}"):
                    board[cell] = mark
        boards, moves = [], []
        for ply in range(self._encoding.plies):
            if not holds(f"on{ply}"):
                break
            boards.append("".join(board))
            if not holds(f"stuck{ply}"):
                moves.append(next(cell for cell in cells if holds(f"m{ply}_{cell}")))
                board[moves[-1]] = self._encoding.mover(ply)
            if self._encoding.claim.judge and holds(f"breaks{ply}"):
                return Proposal(tuple(boards), tuple(moves), breaks_claim=True)
        return Proposal(tuple(boards), tuple(moves))
