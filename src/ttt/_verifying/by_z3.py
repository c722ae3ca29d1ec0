"""The evidence of Z3, which judges a finished walk's record and must agree with that walk."""

import time

from ttt._checks.exhaustive import Walk
from ttt._checks.smt import solving
from ttt._model.errors import Disagreement, GaveUp
from ttt._model.evidence import Evidence
from ttt._model.results import BadLine, Check
from ttt._verifying.confirming import held_to_engine
from ttt._verifying.side_run import SideRun

MAX_POSITIONS = 5000


def gather(run: SideRun, so_far: Evidence) -> Evidence:
    if run.settings.shard:
        return Evidence({"z3": Check("skipped", "it runs on the whole record, in ttt merge")})
    run.announce("asking Z3")
    check, bad_line = judge_record(run.walk)
    return held_to_engine(run, "z3", check, bad_line, so_far)


def judge_record(walk: Walk) -> tuple[Check, BadLine | None]:
    """The check's status speaks of the record alone; the caller holds it against the engine."""
    size = len(walk.strategy)
    if size > MAX_POSITIONS:
        return Check("skipped", f"{size:,} positions are past its limit of {MAX_POSITIONS:,}"), None
    began = time.monotonic()
    try:
        judgement = solving.judge(walk.strategy, walk.starts)
    except GaveUp as error:
        seconds = time.monotonic() - began
        return Check("inconclusive", str(error), seconds, solver=solving.VERSION), None
    line = judgement.bad_line
    if bool(line) != bool(walk.bad_line):
        raise Disagreement(
            f"The walk found {walk.bad_line or 'no bad line'}, but Z3 found {line or 'none'} in "
            "the same record. This is a fault in ttt; please report it."
        )
    if line:
        moves = " ".join(map(str, line.moves)) or "no moves"
        check = Check("refuted", f"sat: {line.kind} after {moves}")
        log = f"{size:,} recorded positions\n{check.detail}"
    else:
        witness = " ".join(map(str, judgement.witness or ()))
        check = Check("proved", "unsat: no bad line in the record")
        log = f"{size:,} recorded positions\n{check.detail}\nwitness, sat: {witness}"
    seconds = time.monotonic() - began
    return check._replace(
        seconds=seconds, log=log, solver=solving.VERSION, queries=judgement.queries
    ), line
