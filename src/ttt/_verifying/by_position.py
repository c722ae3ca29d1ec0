"""The evidence of the walk by position, which asks a function about each board once."""

from collections.abc import Iterable

from ttt._checks.exhaustive import Ask, Walk
from ttt._checks.lookahead import Lookahead
from ttt._model.claims import NEVER_LOSES, Claim
from ttt._model.errors import Disagreement, GaveUp
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import CutShort
from ttt._model.results import BadLine, Check, Lines
from ttt._model.strategy import Answer, pack
from ttt._model.text import counted
from ttt._verifying.confirming import confirm, confirmed_check
from ttt._verifying.side_run import SideRun


def gather(run: SideRun, so_far: Evidence) -> Evidence:
    run.announce("walking")
    walk, first = run.walk, _FirstBadLine(run)
    try:
        walk.run(_asker(run), admits=run.admits, watch=run.watch, on_answer=first.on_answer)
    except _NothingMoreToLearn:
        detail = f"stopped at the first failure, after {_size_of(walk)}"
        stopped = Evidence({"exhaustive": Check("refuted", detail)})
        return run.gaps_in_record().joined(stopped).joined(first.confirmed)
    except GaveUp as error:
        reached = f"The walk had reached move {len(walk.ends)}, with {_size_of(walk)}."
        cut_short = Evidence(obstacles=(CutShort(f"{error} {reached}", error.board),))
        # A bad line that it had found before the limit counts all the same.
        for early in dict.fromkeys(filter(None, map(walk.bad_line_for, run.claims))):
            if early != first.line or not first.confirmed.confirmed_failures:
                cut_short = cut_short.joined(confirm(run, early))
        return cut_short.joined(first.confirmed)
    if not run.share_answers:
        run.asked_here.extend(run.record.packed)
    evidence = run.gaps_in_record()
    for claim in run.claims:
        line = walk.bad_line_for(claim)
        is_confirmed = first.confirmed.confirmed_failures and first.line == line
        check = check_of(walk, claim)
        found = confirmed_check(run, claim, "exhaustive", check, None if is_confirmed else line)
        evidence = evidence.joined(found)
    return evidence.joined(first.confirmed)


class _NothingMoreToLearn(Exception):
    """The engine is refuted, and its record has gaps, so the walk could give no counts."""


class _FirstBadLine:
    """Confirms the first bad line at once, so that nobody waits for the counts to see it."""

    def __init__(self, run: SideRun) -> None:
        self._run = run
        self._lookahead = Lookahead(run.walk)
        self.line: BadLine | None = None
        self.confirmed = Evidence()

    def on_answer(self, position: int) -> None:
        is_sought = NEVER_LOSES in self._run.claims
        if self.line or not is_sought or self._run.settings.shard:  # it might be another shard's
            return
        self.line = self._lookahead.bad_line_at(position)
        if not self.line:
            return
        self._run.announce("replaying a bad line")
        failures = confirm(self._run, self.line).confirmed_failures
        self.confirmed = Evidence(confirmed_failures=failures)
        if failures and len(self._run.claims) == 1 and self._run.gaps_in_record().obstacles:
            raise _NothingMoreToLearn
        self._run.announce("walking")


def count_lines(run: SideRun, evidence: Evidence) -> Evidence:
    """After Z3 alone, a walk fills in the counts, and puts a shortest failure first.

    It decides nothing.
    """
    run.announce("counting lines")
    try:
        walk = run.walk.run(_asker(run), watch=run.watch)
        lines = {claim: line for claim in run.claims if (line := walk.bad_line_for(claim))}
        for claim, line in lines.items():
            if evidence.about(claim).confirmed_failures:
                shortest = confirm(run, line).confirmed_failures
                evidence = Evidence(confirmed_failures=shortest).joined(evidence)
    except Exception:  # whatever stops the walk, Z3's verdict stands without the counts
        return evidence
    for claim, line in lines.items():
        if evidence.about(claim).has_check("proved"):
            raise Disagreement(f"Z3 found no bad line, but counting them met {line.text}.")
    return evidence


def _asker(run: SideRun) -> Ask:
    def ask(boards: Iterable[str]) -> Iterable[Answer]:
        return run.function.recorded.answers(run.side, boards, run.watch)

    def note_and_ask(boards: Iterable[str]) -> Iterable[Answer]:
        listed = list(boards)
        run.asked_here.extend(map(pack, listed))
        return ask(listed)

    return run.share_answers(note_and_ask) if run.share_answers else ask


def check_of(walk: Walk, claim: Claim) -> Check:
    """What a finished walk says of its record."""
    detail = f"{counted(sum(walk.lines), 'line')}, {_size_of(walk)}"
    line = walk.bad_line_for(claim)
    return Check("refuted" if line else "proved", detail, log=_log_of(walk, line))


def _size_of(walk: Walk) -> str:
    return counted(len(walk.strategy), "position")


def _log_of(walk: Walk, bad_line: BadLine | None) -> str:
    rows = ["Lines that end at each ply"]
    rows.append(f"{'ply':>4}" + "".join(f"{outcome:>18}" for outcome in Lines._fields))
    for ply, ends in enumerate(walk.ends, 1):
        rows.append(f"{ply:>4}" + "".join(f"{ends[outcome]:>18,}" for outcome in Lines._fields))
    if bad_line:
        rows.append(f"A shortest bad line: {bad_line.text}")
    return "\n".join(rows)
