"""Puts each claim's verdict together with the counts and the notes, which decide nothing."""

import re
from collections.abc import Mapping, Sequence

from ttt._checks.exhaustive import Walk
from ttt._model.claims import BEATABLE, NEVER_LOSES, Claim
from ttt._model.evidence import Evidence
from ttt._model.game import Game
from ttt._model.results import CHECKS, WORST_FIRST, Check, ClaimResult, Side, Start, Status, worst
from ttt._verifying import commentary
from ttt._verifying.odds import odds_against_random
from ttt._verifying.verdict import decide

NOT_ASKED_FOR = Check("skipped", "not asked for")
_OPPOSITES: dict[Status, Status] = {"proved": "refuted", "refuted": "proved"}


def conclude(
    evidence: Evidence, game: Game, positions: int, claims: Sequence[Claim] = (NEVER_LOSES,)
) -> Side:
    results = {claim.name: _result_of(claim, evidence.about(claim), game) for claim in claims}
    broken = [each.counterexample for each in results.values() if each.verdict == "refuted"]
    obstacles = (obstacle for each in results.values() for obstacle in each.obstacles)
    return Side(
        worst(each.verdict for each in results.values()),
        positions,
        lines=None,
        checks={name: _over_all_claims(name, results) for name in CHECKS},
        counterexample=min(filter(None, broken), key=lambda each: len(each.moves), default=None),
        obstacles=tuple(dict.fromkeys(obstacles)),
        by_claim={} if list(results) == [NEVER_LOSES.name] else results,
    )


def _result_of(claim: Claim, evidence: Evidence, game: Game) -> ClaimResult:
    decision = decide(evidence)
    failure = decision.counterexample and commentary.with_blunder(decision.counterexample, game)
    checks = {
        name: _no_better_than(decision.verdict, evidence.checks.get(name, NOT_ASKED_FOR))
        for name in CHECKS
    }
    result = ClaimResult(decision.verdict, checks, failure, decision.obstacles)
    return _turned(result, evidence.is_one_shard) if claim == BEATABLE else result


def _no_better_than(verdict: Status, check: Check) -> Check:
    """A check judges only the record. It is never shown as proved beside a claim that is not."""
    if check.status != "proved" or verdict == "proved":
        return check
    if verdict == "partial":
        return check._replace(status="partial")
    return check._replace(
        status="inconclusive", detail="no bad line, but the record may not be the engine's"
    )


def _turned(no_loss: ClaimResult, is_one_shard: bool) -> ClaimResult:
    """`beatable` is proved by a loss, and refuted by a proof that there is none."""
    verdict = _OPPOSITES.get(no_loss.verdict, no_loss.verdict)
    checks = {
        name: check._replace(status=_OPPOSITES.get(check.status, check.status))
        for name, check in no_loss.checks.items()
    }
    if verdict == "inconclusive":  # a loss that it did not repeat proves nothing
        checks = {name: _no_better_than(verdict, check) for name, check in checks.items()}
    is_partial = is_one_shard and verdict == "proved"
    return no_loss._replace(verdict="partial" if is_partial else verdict, checks=checks)


def _over_all_claims(name: str, results: Mapping[str, ClaimResult]) -> Check:
    """The worst that a check found, with its logs and queries for every claim."""
    checks = {claim: result.checks[name] for claim, result in results.items()}
    summed = min(checks.values(), key=lambda check: WORST_FIRST.index(check.status))
    if list(checks) == [NEVER_LOSES.name]:
        return summed
    logs = []
    queries: dict[str, str] = {}
    for number, (claim, check) in enumerate(checks.items(), 1):
        logs.append(f"The claim {claim}: {check.status}, {check.detail}\n{check.log}")
        plain = re.sub(r"[^a-z0-9]+", "-", claim.lower())[-30:].strip("-")
        queries |= {f"{number}-{plain}-{goal}": text for goal, text in check.queries.items()}
    return summed._replace(log="\n\n".join(logs), queries=queries)


def with_commentary(side: Side, walk: Walk, start: Start) -> Side:
    """For a finished walk of all the lines, and not only a shard's."""
    if side.verdict == "inconclusive":
        return side
    moves = sum(len(answer.cells) for answer in walk.strategy.packed.values())
    applied = {**walk.applied, NEVER_LOSES.name: moves, BEATABLE.name: None}
    claims = {
        name: each._replace(applied=applied.get(name, 0)) if each.verdict == "proved" else each
        for name, each in side.by_claim.items()
    }
    return side._replace(
        notes=tuple(commentary.wasted_wins(walk.strategy, unless_named=claims)),
        odds=odds_against_random(walk) if start == "start" else None,
        by_claim=claims,
        applied=moves if side.verdict == "proved" and not claims else None,
    )
