"""Asks Z3 for a bad line in a recorded strategy, and for a witness when there is none."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import z3

from ttt._checks.smt.encoding import Encoding, encode
from ttt._model.errors import Disagreement, GaveUp
from ttt._model.results import BadLine
from ttt._model.strategy import Strategy

SECONDS = 300
VERSION = f"Z3 {z3.get_version_string()}"


class Judgement(NamedTuple):
    bad_line: BadLine | None
    witness: tuple[int, ...] | None  # a whole game that the same constraints allow
    queries: Mapping[str, str]


def _model(script: str) -> set[str] | None:
    """The names that are true in a model, or None for `unsat`. Anything else is an error."""
    solver = z3.SolverFor("QF_FD")  # the fastest engine for pure Booleans
    solver.set(timeout=SECONDS * 1000)
    solver.from_string(script)  # raises on a parse error
    outcome = solver.check()
    if outcome == z3.unsat:
        return None
    if outcome == z3.sat:
        model = solver.model()
        return {
            name
            for constant in model.decls()
            if not (name := constant.name()).startswith("at") and z3.is_true(model[constant])
        }
    if "keyboard" in solver.reason_unknown():  # Z3 catches Ctrl-C itself
        raise KeyboardInterrupt
    raise GaveUp(f"Z3 answered unknown ({solver.reason_unknown()}).")


def _line(true: set[str], encoding: Encoding, strategy: Strategy) -> BadLine:
    cells = range(strategy.game.cells)

    def board(ply: int) -> str:
        marks = ((f"x{ply}_{cell}" in true, f"o{ply}_{cell}" in true) for cell in cells)
        return "".join("X" if x else "O" if o else "." for x, o in marks)

    moves: list[int] = []
    for ply in range(encoding.plies):
        if f"stuck{ply}" in true:
            fault = strategy[board(ply)].fault if board(ply) in strategy else None
            return BadLine(fault.kind if fault else "illegal", board(0), tuple(moves))
        moves += [cell for cell in cells if f"m{ply}_{cell}" in true]
    return BadLine("loss", board(0), tuple(moves))


def judge(strategy: Strategy, starts: Sequence[str]) -> Judgement:
    encoding = encode(strategy, starts)
    if (bad := _model(encoding.query("bad"))) is not None:
        queries = {"bad-line": encoding.query("bad", "sat")}
        return Judgement(_line(bad, encoding, strategy), None, queries)
    if (whole := _model(encoding.query("whole"))) is None:
        raise Disagreement("The Z3 encoding allows no game at all, so its unsat means nothing.")
    queries = {
        "bad-line": encoding.query("bad", "unsat"),
        "witness": encoding.query("whole", "sat"),
    }
    return Judgement(None, _line(whole, encoding, strategy).moves, queries)
