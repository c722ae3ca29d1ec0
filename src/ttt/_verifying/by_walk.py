"""The evidence of the walk, which asks the engine on every board that it can get to."""

from collections.abc import Iterable

from ttt._checks.exhaustive import Ask, Walk
from ttt._model.errors import GaveUp
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import CutShort
from ttt._model.results import Check, Lines
from ttt._model.strategy import Answer, pack
from ttt._verifying.confirming import confirm, held_to_engine
from ttt._verifying.side_run import SideRun


def gather(run: SideRun, so_far: Evidence) -> Evidence:
    run.announce("walking")
    walk = run.walk
    try:
        walk.run(_asker(run), admits=run.scope.admits, watch=run.bench.watch)
    except GaveUp as error:
        reached = f"move {len(walk.ends)}, with {len(walk.strategy):,} positions"
        stop = CutShort(f"{error} The walk had reached {reached}.", error.board)
        stopped = Evidence(obstacles=(stop,))
        # A loss that it had found before the limit is a loss all the same.
        return stopped.joined(confirm(run, walk.bad_line, stopped)) if walk.bad_line else stopped
    if not run.bench.share_answers:
        run.asked_here.extend(walk.strategy.packed)
    unenumerated = walk.strategy.first_unenumerated()
    walked = Evidence(obstacles=(unenumerated,) if unenumerated else ())
    found = held_to_engine(run, "exhaustive", check_of(walk), walk.bad_line, so_far.joined(walked))
    return walked.joined(found)


def _asker(run: SideRun) -> Ask:
    bench = run.bench

    def ask(boards: Iterable[str]) -> Iterable[Answer]:
        return bench.recorded.answers(run.side, boards, bench.watch)

    def note_and_ask(boards: Iterable[str]) -> Iterable[Answer]:
        listed = list(boards)
        run.asked_here.extend(map(pack, listed))
        return ask(listed)

    return bench.share_answers(note_and_ask) if bench.share_answers else ask


def check_of(walk: Walk) -> Check:
    """What a finished walk says of its record."""
    detail = f"{sum(walk.lines):,} lines, {len(walk.strategy):,} positions"
    return Check("refuted" if walk.bad_line else "proved", detail, log=_log_of(walk))


def _log_of(walk: Walk) -> str:
    rows = [f"{'ply':>4}" + "".join(f"{outcome:>18}" for outcome in Lines._fields)]
    for ply, ends in enumerate(walk.ends, 1):
        rows.append(f"{ply:>4}" + "".join(f"{ends[outcome]:>18,}" for outcome in Lines._fields))
    return "Lines that end at each ply\n" + "\n".join(rows)
