"""Gathers the evidence on one side of an engine, a step at a time.

A step is a function `(run, evidence so far) -> new evidence`. No step gives a verdict.
"""

import time
from collections.abc import Callable
from importlib import import_module

from ttt._checks.exhaustive import Walk
from ttt._model.errors import GaveUp
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import CutShort, HiddenState
from ttt._model.obstacles.of_runs import NoStart
from ttt._model.results import Check, Side
from ttt._model.strategy import Strategy
from ttt._verifying import hidden_state, hunting
from ttt._verifying.conclusion import conclude, with_commentary, with_counts
from ttt._verifying.counting import count_lines
from ttt._verifying.scope import scope_of
from ttt._verifying.settings import Settings
from ttt._verifying.side_run import SideRun, Workbench

Step = Callable[[SideRun, Evidence], Evidence]

# Each of these has a step called `gather`. It is imported only when its check is run, because
# Hypothesis and Z3 take longer to import than a walk of 3x3 takes.
_CHECK_MODULES = {
    "exhaustive": "ttt._verifying.by_walk",
    "games": "ttt._verifying.by_games",
    "z3": "ttt._verifying.by_z3",
}


def judge_side(bench: Workbench, side: str, settings: Settings) -> Side:
    game = bench.engine.game
    scope = scope_of(game, side, settings.start, settings.shard)
    run = SideRun(bench, side, settings, scope, Strategy(game, side))
    if not scope.starts and not settings.shard:
        checks = dict.fromkeys(settings.checks, Check("skipped", "no position to start from"))
        return conclude(Evidence(checks, obstacles=(NoStart(),)), game, side, positions=0)
    walk, evidence = _walk_with_counts(run, _gather(run))
    evidence = evidence.joined(Evidence(obstacles=bench.engine.obstacles))  # found while loading
    judged = conclude(evidence, game, side, len(run.record))
    if walk is None or run.record.first_unenumerated():
        return judged
    judged = with_counts(judged, walk)
    return judged if settings.shard else with_commentary(judged, walk, settings.start)


def _gather(run: SideRun) -> Evidence:
    evidence = Evidence(is_one_shard=run.settings.shard is not None)
    evidence = _run_check("exhaustive", run, evidence)
    evidence = _run_check("z3", run, evidence)
    if evidence.has_check("proved") and not evidence.repeated_failures and not evidence.obstacles:
        evidence = _take_step(hidden_state.ask_again, run, evidence)
    evidence = _run_check("games", run, evidence)
    if evidence.has_obstacle(HiddenState) and not evidence.repeated_failures:
        evidence = _take_step(hunting.hunt, run, evidence)
    return evidence


def _take_step(step: Step, run: SideRun, evidence: Evidence) -> Evidence:
    """Adds the step's evidence. A time-out or a limit is an obstacle, and ends all later steps."""
    if evidence.has_obstacle(CutShort):
        return evidence
    try:
        return evidence.joined(step(run, evidence))
    except GaveUp as error:
        return evidence.joined(Evidence(obstacles=(CutShort(str(error), error.board),)))


def _run_check(name: str, run: SideRun, evidence: Evidence) -> Evidence:
    if name not in run.settings.checks:
        return evidence
    if evidence.has_obstacle(CutShort):
        skipped = Check("skipped", "the run was cut short before it")
        return evidence.joined(Evidence({name: skipped}))
    began = time.monotonic()
    evidence = _take_step(import_module(_CHECK_MODULES[name]).gather, run, evidence)
    check = evidence.checks.get(name, Check("inconclusive", "cut short"))
    return evidence.joined(Evidence({name: check._replace(seconds=time.monotonic() - began)}))


def _walk_with_counts(run: SideRun, evidence: Evidence) -> tuple[Walk | None, Evidence]:
    """A finished walk, if there is one and the engine's answers did not change."""
    if evidence.has_obstacle(HiddenState):
        return None, evidence
    if "exhaustive" in run.settings.checks:
        return run.walk if run.walk.finished else None, evidence
    if "z3" in run.settings.checks and not evidence.obstacles:
        return count_lines(run, evidence)
    return None, evidence
