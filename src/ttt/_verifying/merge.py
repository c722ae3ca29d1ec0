"""Gathers the evidence of all the shards of one run.

Their counts are not added up. Their records are joined and walked again as a whole, so a gap
between shards shows as a board with no answer, whatever the shards say of themselves.
"""

import time
from collections import Counter
from collections.abc import Sequence

from ttt._boards import boards_along
from ttt._checks.exhaustive import Walk, from_record
from ttt._formats.shard import parse_record
from ttt._model.claims import Claim
from ttt._model.errors import BadInput
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_functions import AnswerChanged
from ttt._model.obstacles.of_runs import NoStart, ShardsMissing, ShardUnfinished
from ttt._model.results import Check, Counterexample, Result, Scope, Side, Status
from ttt._model.settings import Settings
from ttt._model.strategy import Strategy, unpack
from ttt._verifying import by_position, by_z3
from ttt._verifying.built_in_claims import built_in
from ttt._verifying.conclusion import conclude, with_commentary
from ttt._verifying.parts import Part, require_one_run
from ttt._verifying.starts import starts_of


def merge(parts: Sequence[Part], marks: str | None = None) -> Result:
    """`marks` are the sides that were planned; by default, those that any part has."""
    require_one_run(parts)
    first = parts[0].result
    Settings(start=first.start).check(first.game)
    sides = {}
    for mark in "XO":
        with_this_side = [part for part in parts if mark in part.result.sides]
        if mark in marks if marks else with_this_side:
            sides[mark] = _merge_side(with_this_side, mark, first, parts[0].shard.of)
    return first._replace(sides=sides, shard=None)


def _merge_side(parts: Sequence[Part], mark: str, first: Result, shard_count: int) -> Side:
    evidence = _reported(parts, mark, shard_count)
    names = next(iter(first.sides.values())).claims
    claims = [built_in(name, first.game) or _as_reported(name, evidence) for name in names]
    record = Strategy(first.game, mark)
    if not evidence.obstacles:
        evidence = evidence.joined(_join_records(parts, record))
    if evidence.obstacles:
        positions = max((part.result.sides[mark].positions for part in parts), default=0)
        evidence = evidence.joined(_no_whole_record(evidence, claims))
        return conclude(evidence, first.game, positions, claims)
    walk = Walk(first.game, mark, starts_of(first.game, mark, first.start).boards, claims)
    evidence = evidence.joined(_check_whole_record(walk, record, evidence, claims))
    side = conclude(evidence, first.game, len(walk.strategy), claims)
    scopes = {part.result.sides[mark].scope for part in parts}
    scope: Scope = "positions" if "positions" in scopes else "games"
    side = side._replace(lines=walk.lines, strategy=walk.strategy, scope=scope)
    return with_commentary(side, walk, first.start)


def _reported(parts: Sequence[Part], mark: str, shard_count: int) -> Evidence:
    """What the shards say of themselves. Only they had the engine to ask."""
    sides = [part.result.sides[mark] for part in parts]
    results = [(name, each) for side in sides for name, each in side.claims.items()]
    failures = [each.counterexample for _, each in results if each.counterexample]
    return Evidence(
        claim_checks={(name, "games"): _games_of(sides, name) for name, _ in results},
        # Sorted, so that the order of the folders does not choose among equally short ones.
        confirmed_failures=tuple(sorted(failures, key=lambda failure: failure.moves)),
        obstacles=_missing_or_unfinished(parts, mark, shard_count),
        cross_checked=all(each.verdict == "partial" or each.counterexample for _, each in results),
    )


def _as_reported(name: str, reported: Evidence) -> Claim:
    """A merge runs nobody's code. Each move of the record was judged by the shard that met it."""

    def last_move(failure: Counterexample) -> tuple[str, int]:
        return boards_along(failure.start, failure.moves)[-2], failure.moves[-1]

    failures = reported.confirmed_failures
    broken = {last_move(each) for each in failures if each.claim == name and each.moves}
    return Claim(name, lambda board, cell: (board, cell) not in broken)


def _missing_or_unfinished(
    parts: Sequence[Part], mark: str, shard_count: int
) -> tuple[Obstacle, ...]:
    obstacles: list[Obstacle] = []
    missing = set(range(1, shard_count + 1)) - {part.shard.number for part in parts}
    if missing:
        obstacles.append(ShardsMissing(tuple(sorted(missing)), shard_count))
    for part in parts:
        side = part.result.sides[mark]
        is_unsure = any(each.verdict == "inconclusive" for each in side.claims.values())
        if side.lines is None or is_unsure:
            obstacles.append(ShardUnfinished(str(part.shard), side.reason))
    return tuple(obstacles)


def _games_of(sides: Sequence[Side], claim: str) -> Check:
    checks = (side.claims[claim].checks.get("games") for side in sides)
    # For `beatable`, a shard's "proved" is a loss that it found.
    statuses = ("refuted" if each.status == "proved" else each.status for each in checks if each)
    shards_with = Counter[Status](statuses)
    worst_first: tuple[Status, ...] = ("refuted", "inconclusive", "unrefuted")
    for status in worst_first:
        if shards_with[status]:
            return Check(status, f"in {shards_with[status]} of {len(sides)} shards")
    return Check("skipped", "not played in the shards")


def _join_records(parts: Sequence[Part], joined: Strategy) -> Evidence:
    """Fills `joined`. Where two shards met on a board, they must have had the same answer."""
    mark = joined.side
    for part in parts:
        lines = part.record(mark).splitlines()
        record = parse_record(lines, part.result, mark, f"{part.name}/shard-{mark}.txt")
        if unenumerated := record.first_unenumerated():
            return Evidence(obstacles=(unenumerated,))
        for position, answer in record.packed.items():
            earlier = joined.packed.setdefault(position, answer)
            if not earlier.plays_like(answer):
                board = unpack(position, joined.game.cells)
                changed = AnswerChanged(board, earlier, answer, f"in {part.name}")
                return Evidence(obstacles=(changed,))
    return Evidence()


def _no_whole_record(so_far: Evidence, claims: Sequence[Claim]) -> Evidence:
    evidence = Evidence({"z3": Check("skipped", "no whole record")})
    for claim in claims:
        status: Status = "refuted" if so_far.about(claim).confirmed_failures else "inconclusive"
        walked = Check(status, "the shards make no whole record")
        evidence = evidence.joined(Evidence({"exhaustive": walked}).only_for(claim))
    return evidence


def _check_whole_record(
    walk: Walk, record: Strategy, so_far: Evidence, claims: Sequence[Claim]
) -> Evidence:
    if not walk.starts:
        return Evidence(obstacles=(NoStart(),))
    began = time.monotonic()
    walk.run(from_record(record))
    seconds, evidence = time.monotonic() - began, Evidence()
    lacks_a_board = bool(walk.strategy.packed.keys() - record.packed.keys())
    for claim in claims:
        is_reported = bool(so_far.about(claim).confirmed_failures)
        if lacks_a_board or bool(walk.bad_line_for(claim)) != is_reported:
            raise BadInput(
                f"The records of {record.side} do not bear out the shards' results: "
                "one is cut short or edited. Run the shards again."
            )
        walked = by_position.check_of(walk, claim)._replace(seconds=seconds)
        solved = Check("skipped", "only the shards ran this claim")
        if built_in(claim.name, walk.game):
            solved, _ = by_z3.judge_record(walk, claim)
        evidence = evidence.joined(Evidence({"exhaustive": walked, "z3": solved}).only_for(claim))
    return evidence
