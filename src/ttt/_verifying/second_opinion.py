"""Runs Z3 on a finished walk's record, and insists that the two agree."""

import time

from ttt._checks.exhaustive import Walk
from ttt._errors import Disagreement, GaveUp
from ttt._results import BadLine, Check

MAX_POSITIONS = 5000


def ask_z3(walk: Walk) -> tuple[Check, BadLine | None]:
    """The check's status speaks of the record alone; the caller holds it against the engine."""
    size = len(walk.strategy)
    if size > MAX_POSITIONS:
        return Check("skipped", f"{size:,} positions are past its limit of {MAX_POSITIONS:,}"), None
    began = time.monotonic()
    from ttt._checks.smt import solving

    try:
        judgement = solving.judge(walk.strategy, walk.starts)
    except GaveUp as error:
        return Check(
            "inconclusive", str(error), time.monotonic() - began, solver=solving.VERSION
        ), None
    line = judgement.bad_line
    if bool(line) != bool(walk.bad_line):
        raise Disagreement(
            f"The walk found {walk.bad_line or 'no bad line'}, but Z3 found {line or 'none'} in "
            "the same record. This is a fault in ttt; please report it."
        )
    shown = " ".join(map(str, line.moves if line else judgement.witness or ()))
    detail = (
        f"sat: {line.kind} after {shown or 'no moves'}"
        if line
        else "unsat: no bad line in the record"
    )
    log = f"{size:,} recorded positions\n{detail}" + ("" if line else f"\nwitness, sat: {shown}")
    seconds = time.monotonic() - began
    return Check(
        "refuted" if line else "proved", detail, seconds, log, solving.VERSION, judgement.queries
    ), line


def walk_log(walk: Walk) -> str:
    rows = [f"{'ply':>4}" + "".join(f"{name:>18}" for name in walk.lines._fields)]
    for ply, ends in enumerate(walk.ends, 1):
        rows.append(f"{ply:>4}" + "".join(f"{ends[name]:>18,}" for name in walk.lines._fields))
    return "Lines that end at each ply\n" + "\n".join(rows)
