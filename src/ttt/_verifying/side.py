"""Gathers the evidence on one side of a function, a step at a time."""

from importlib import import_module

from ttt._checks.exhaustive import Walk
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import HiddenState
from ttt._model.obstacles.of_runs import NoStart
from ttt._model.results import Check, Side
from ttt._model.strategy import Strategy
from ttt._verifying import hidden_state, hunting, saved_files
from ttt._verifying.conclusion import conclude, with_commentary, with_counts
from ttt._verifying.counting import count_lines
from ttt._verifying.scope import scope_of
from ttt._verifying.settings import Settings
from ttt._verifying.side_run import SideRun, Workbench
from ttt._verifying.steps import run_check, take_step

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
    for test_the_record in (saved_files.play_in_order, hidden_state.ask_again):
        if evidence.has_check("proved") and not (evidence.repeated_failures or evidence.obstacles):
            evidence = take_step(test_the_record, run, evidence)
    evidence = _run_check("games", run, evidence)
    if evidence.has_obstacle(HiddenState) and not evidence.repeated_failures:
        evidence = take_step(hunting.hunt, run, evidence)
    return evidence


def _run_check(name: str, run: SideRun, evidence: Evidence) -> Evidence:
    if name not in run.settings.checks:
        return evidence
    return run_check(name, import_module(_CHECK_MODULES[name]).gather, run, evidence)


def _walk_with_counts(run: SideRun, evidence: Evidence) -> tuple[Walk | None, Evidence]:
    """A finished walk, if there is one and the engine's answers did not change."""
    if evidence.has_obstacle(HiddenState):
        return None, evidence
    if "exhaustive" in run.settings.checks:
        return run.walk if run.walk.finished else None, evidence
    if "z3" in run.settings.checks and not evidence.obstacles:
        return count_lines(run, evidence)
    return None, evidence
