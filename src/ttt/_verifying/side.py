"""Gathers the evidence on one side, a step at a time.

A step is a function `(run, evidence so far) -> new evidence`. No step gives a verdict.

A function is first asked by position, and its games are then played against that record. If the
two disagree, the games decide, as they always do for a program.
"""

import time
from collections.abc import Callable
from importlib import import_module

from ttt._model.errors import GaveUp
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import CutShort, Nondeterminism
from ttt._model.obstacles.of_runs import NoStart
from ttt._model.results import CHECKS, Check, Side
from ttt._processes.this_process import processor_seconds
from ttt._verifying import (
    by_games,
    by_position,
    first_games,
    later_games,
    playing_again,
    record_tests,
)
from ttt._verifying.commentary import with_blunder
from ttt._verifying.conclusion import NOT_ASKED_FOR, conclude, with_commentary
from ttt._verifying.side_run import SideRun

Step = Callable[[SideRun, Evidence], Evidence]


def first_evidence(run: SideRun) -> Evidence:
    """Plays a few games of a program, which often show a loss already."""
    evidence = Evidence(is_one_shard=run.settings.shard is not None)
    if run.subject.function:
        return evidence
    evidence = _take_step(first_games.gather, run, evidence)
    if run.player.is_a_detour:  # it may be left out
        return evidence
    return _take_step(first_games.search_for_a_loss, run, evidence)


def judge_side(run: SideRun, evidence: Evidence) -> Side:
    if run.may_remember:
        run.seconds_before = processor_seconds()
    if run.player.is_a_detour:
        evidence = _take_step(first_games.search_for_a_loss, run, evidence)
    if not run.starts and not run.settings.shard:
        checks = dict.fromkeys(run.settings.checks, Check("skipped", "no position to start from"))
        return conclude(Evidence(checks, obstacles=(NoStart(),)), run.game, 0, run.claims)
    evidence = _ask_function(run, evidence) if run.subject.function else _play(run, evidence)
    evidence = _run_if_wanted("games", "by_hypothesis", run, evidence)
    may_prove = evidence.joined(run.evidence_of_games()).may_prove(run.claims)
    if evidence.has_check("proved") and may_prove:
        evidence = _take_step(later_games.gather, run, evidence)
    return _side_from(run, evidence)


def _ask_function(run: SideRun, evidence: Evidence) -> Evidence:
    if "exhaustive" in run.settings.checks:
        evidence = _run_check("exhaustive", by_position.gather, run, evidence)
    evidence = _run_if_wanted("z3", "by_z3", run, evidence)
    if "z3" in run.settings.checks and not run.has_whole_record and not evidence.obstacles:
        evidence = by_position.count_lines(run, evidence)
    evidence = _take_step(record_tests.gather, run, evidence)
    is_unfinished = run.settings.shard or evidence.has_obstacle(CutShort)
    if is_unfinished or not evidence.has_obstacle(Nondeterminism):
        return evidence
    return _let_the_games_decide(run, evidence)


def _let_the_games_decide(run: SideRun, evidence: Evidence) -> Evidence:
    """If every game can be played, what the record showed no longer counts.

    What games from a fresh start have shown is in `run.log`, and still does.
    """
    run.is_judged_by_games = True
    run.failures += evidence.confirmed_failures
    of_games = _take_step(first_games.gather, run, Evidence())
    of_games = _play(run, _take_step(first_games.search_for_a_loss, run, of_games))
    return of_games if run.has_every_game else evidence.joined(of_games)


def _play(run: SideRun, evidence: Evidence) -> Evidence:
    wanted = run.settings.checks
    if "exhaustive" in wanted or "z3" in wanted:  # Z3 judges the record that the games make
        evidence = _run_check("exhaustive", by_games.gather, run, evidence)
    if run.has_every_game:
        evidence = _take_step(playing_again.gather, run, evidence)
    return _run_if_wanted("z3", "by_z3", run, evidence)


def _take_step(step: Step, run: SideRun, evidence: Evidence) -> Evidence:
    """Adds the step's evidence. A time-out or a limit is an obstacle, and ends all later steps."""
    if evidence.has_obstacle(CutShort):
        return evidence
    try:
        return evidence.joined(step(run, evidence))
    except GaveUp as error:
        return evidence.joined(Evidence(obstacles=(CutShort(str(error), error.board),)))


def _run_check(name: str, step: Step, run: SideRun, evidence: Evidence) -> Evidence:
    """Takes the step that makes the named check. The check is listed even if it was not made."""
    if evidence.has_obstacle(CutShort):
        skipped = Check("skipped", "the run was cut short before it")
        return evidence.joined(Evidence({name: skipped}))
    began = time.monotonic()
    evidence = _take_step(step, run, evidence)
    seconds = time.monotonic() - began
    for_all = evidence.checks.get(name, Check("inconclusive", "cut short"))
    for_each = {
        key: check._replace(seconds=seconds)
        for key, check in evidence.claim_checks.items()
        if key[1] == name
    }
    timed = Evidence({name: for_all._replace(seconds=seconds)}, claim_checks=for_each)
    return evidence.joined(timed)


def _run_if_wanted(name: str, module: str, run: SideRun, evidence: Evidence) -> Evidence:
    """Hypothesis and Z3 are imported late, since that takes longer than a walk of 3x3."""
    if name not in run.settings.checks:
        return evidence
    if run.is_settled and not run.has_every_game:
        return evidence.joined(Evidence({name: Check("skipped", "the program is refuted already")}))
    if run.repeats_a_proof:
        return evidence.joined(Evidence({name: Check("skipped", "it plays as a proved setting")}))
    return _run_check(name, import_module(f"ttt._verifying.{module}").gather, run, evidence)


def _side_from(run: SideRun, evidence: Evidence) -> Side:
    unwanted = dict.fromkeys(set(CHECKS) - set(run.settings.checks), NOT_ASKED_FOR)
    for claim in run.claims:
        evidence = evidence.joined(Evidence(unwanted).only_for(claim))
    evidence = evidence.joined(run.evidence_of_games())
    side = conclude(evidence, run.game, len(run.record) or len(run.log.record()), run.claims)
    if _has_counts(run, evidence):
        lines = run.log.lines() if run.has_every_game else run.walk.lines
        games = frozenset(run.all_games() if run.remembers else ())
        side = side._replace(lines=lines, strategy=run.record, games=games)
        if not run.settings.shard:
            side = with_commentary(side, run.walk, run.settings.start)
    if side.verdict == "inconclusive" and run.unconfirmed:
        shortest = min(run.unconfirmed, key=lambda found: (len(found.moves), found.moves))
        side = side._replace(unconfirmed=with_blunder(shortest, run.game))
    return side._replace(
        notes=(*side.notes, *run.player.notes(), *run.notes),
        through="function" if run.subject.function else "program",
        scope=run.scope,
    )


def _has_counts(run: SideRun, evidence: Evidence) -> bool:
    """Whether the record is whole, and describes the engine."""
    if not run.has_whole_record or evidence.has_obstacle(Nondeterminism):
        return False
    if not run.subject.function and evidence.obstacles:
        return False
    record_missed_a_failure = not run.walk.bad_line and any(
        not failure.earlier_games and not failure.claim for failure in evidence.confirmed_failures
    )
    return not run.record.first_unenumerated() and not record_missed_a_failure
