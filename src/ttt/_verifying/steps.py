"""Evidence is gathered a step at a time.

A step is a function `(run, evidence so far) -> new evidence`. No step gives a verdict.
"""

import time
from collections.abc import Callable

from ttt._model.errors import GaveUp
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import CutShort
from ttt._model.results import Check
from ttt._verifying.side_run import SideRun

Step = Callable[[SideRun, Evidence], Evidence]


def take_step(step: Step, run: SideRun, evidence: Evidence) -> Evidence:
    """Adds the step's evidence. A time-out or a limit is an obstacle, and ends all later steps."""
    if evidence.has_obstacle(CutShort):
        return evidence
    try:
        return evidence.joined(step(run, evidence))
    except GaveUp as error:
        return evidence.joined(Evidence(obstacles=(CutShort(str(error), error.board),)))


def run_check(name: str, step: Step, run: SideRun, evidence: Evidence) -> Evidence:
    """Takes the step that makes the named check. The check is listed even if it was not made."""
    if evidence.has_obstacle(CutShort):
        skipped = Check("skipped", "the run was cut short before it")
        return evidence.joined(Evidence({name: skipped}))
    began = time.monotonic()
    evidence = take_step(step, run, evidence)
    seconds = time.monotonic() - began
    for_all = evidence.checks.get(name, Check("inconclusive", "cut short"))
    for_each = {
        key: check._replace(seconds=seconds)
        for key, check in evidence.claim_checks.items()
        if key[1] == name
    }
    timed = Evidence({name: for_all._replace(seconds=seconds)}, claim_checks=for_each)
    return evidence.joined(timed)
