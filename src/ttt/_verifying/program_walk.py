"""The evidence of a whole program's walk. Where that cannot be finished, it hunts for a loss."""

from ttt._checks.exhaustive import Walk, from_record
from ttt._model.errors import Disagreement
from ttt._model.evidence import Evidence
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Unenumerated
from ttt._model.obstacles.of_programs import TooManyGames
from ttt._model.results import Check, Status
from ttt._programs.walk import LineWalk
from ttt._verifying.way_run import WayRun

# Both are held against an estimate, so that no time goes into a walk that could not be finished.
MOST_GAMES_TO_PROVE = 300_000
MOST_GAMES_TO_COUNT = 8_000  # once a proof is out of the question


def gather(run: WayRun, so_far: Evidence) -> Evidence:
    run.announce("walking")
    if run.impression.estimated_games > MOST_GAMES_TO_PROVE:
        run.findings.add_obstacle(TooManyGames())
    if _is_only_sampled(run) or _is_long(run):
        run.failures.hunt_briefly()
    is_finished = _is_worth_walking(run) and _walk_lines(run)
    if is_finished and not _is_only_sampled(run):
        return Evidence({"exhaustive": _check_of_whole_walk(run)})
    if not run.failures.confirmed:
        run.failures.hunt_hard()
    status: Status = "refuted" if run.failures.confirmed else "inconclusive"
    return Evidence({"exhaustive": Check(status, "not every line was played")})


def _is_only_sampled(run: WayRun) -> bool:
    return run.evidence_of_games().has_obstacle(Unenumerated)


def _is_long(run: WayRun) -> bool:
    return run.impression.estimated_games > MOST_GAMES_TO_COUNT


def _is_worth_walking(run: WayRun) -> bool:
    if _is_only_sampled(run):  # there can be no proof and no counts, but a loss may turn up
        return not run.failures.confirmed and not _is_long(run)
    if run.failures.confirmed:  # there can be no proof, but there can be counts
        return not _is_long(run)
    return True


def _walk_lines(run: WayRun) -> bool:
    """Tells whether every line was played."""
    turns_told = 0

    def keep_watch() -> None:
        nonlocal turns_told
        turns = walk.turns
        run.table.watch(turns - turns_told)
        turns_told = turns
        run.failures.confirm_shortest()
        if run.failures.confirmed and _is_only_sampled(run):
            walk.stop()

    walk = LineWalk(run.table.recorded, run.findings, keep_watch)
    openings = run.way.openings[:1] if _is_only_sampled(run) else run.way.openings
    jobs = min(run.table.jobs, run.table.recorded.screen.most_jobs)
    is_finished = walk.run(openings, jobs)
    run.failures.confirm_shortest()
    return is_finished


def _check_of_whole_walk(run: WayRun) -> Check:
    lines, record = run.findings.lines(), run.findings.record()
    detail = f"{sum(lines):,} lines, {len(record):,} positions"
    log = "\n".join(" ".join(map(str, moves)) for moves in sorted(run.findings.games))
    has_bad_line = lines.loss + lines.fault > 0
    if run.findings.obstacles:
        return Check("refuted" if has_bad_line else "inconclusive", detail, log=log)
    # The record reaches the same boards as the program, so it loses exactly when that does.
    run.record_walk = Walk(Game(), run.way.side).run(from_record(record))
    if bool(run.record_walk.bad_line) != has_bad_line:
        raise Disagreement(
            f"The games had {lines}, but their record has {run.record_walk.bad_line}. "
            "This is a fault in ttt; please report it."
        )
    return Check("refuted" if has_bad_line else "proved", detail, log=log)
