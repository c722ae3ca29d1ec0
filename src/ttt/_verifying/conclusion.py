"""Puts the verdict together with the counts and the notes, which decide nothing."""

from ttt._checks.exhaustive import Walk
from ttt._model.evidence import Evidence
from ttt._model.game import Game
from ttt._model.results import CHECKS, Check, Side, Start, Verdict
from ttt._verifying import commentary
from ttt._verifying.odds import odds_against_random
from ttt._verifying.verdict import decide

NOT_ASKED_FOR = Check("skipped", "not asked for")


def conclude(evidence: Evidence, game: Game, positions: int) -> Side:
    decision = decide(evidence)
    failure = decision.counterexample
    return Side(
        decision.verdict,
        positions,
        lines=None,
        checks={
            name: _no_better_than(decision.verdict, evidence.checks.get(name, NOT_ASKED_FOR))
            for name in CHECKS
        },
        counterexample=commentary.with_blunder(failure, game) if failure else None,
        obstacles=decision.obstacles,
    )


def _no_better_than(verdict: Verdict, check: Check) -> Check:
    """A check judges only the record. It is never shown as proved beside a side that is not."""
    if check.status != "proved" or verdict == "proved":
        return check
    if verdict == "partial":
        return check._replace(status="partial")
    return check._replace(
        status="inconclusive", detail="no bad line, but the record may not be the engine's"
    )


def with_commentary(side: Side, walk: Walk, start: Start) -> Side:
    """For a finished walk of all the lines, and not only a shard's."""
    if side.verdict == "inconclusive":
        return side
    return side._replace(
        notes=tuple(commentary.wasted_wins(walk.strategy)),
        odds=odds_against_random(walk) if start == "start" else None,
    )
