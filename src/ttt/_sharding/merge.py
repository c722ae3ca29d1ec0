"""One verdict from the shards.

Their counts are not added up. Their records are joined and walked again as a whole, so a gap
between shards shows as a board with no answer, whatever the shards say of themselves.
"""

import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ttt._checks.exhaustive import Walk, from_record
from ttt._errors import BadInput
from ttt._files import read_text
from ttt._odds import odds_against_random
from ttt._results import Check, Result, Side, Status
from ttt._saved.results import parse_result, read_saved
from ttt._sharding.records import parse_record
from ttt._strategy import Strategy, unpack
from ttt._verifying.commentary import wasted_wins
from ttt._verifying.hidden_state import changed
from ttt._verifying.scope import scope_of
from ttt._verifying.second_opinion import ask_z3, walk_log
from ttt._verifying.settings import Settings

MAX_RECORD_MB = 1024


class Part(NamedTuple):
    name: str
    result: Result
    record: Callable[[str], str]  # a side's record as text, fetched only when it is needed


def read_part(folder: Path) -> Part:
    result = parse_result(read_saved(folder), str(folder / "result.json"))
    if not result.shard:
        raise BadInput(
            f"{folder} is no shard. Merge folders from ttt verify --shard I/N --out DIR."
        )
    return Part(
        str(folder), result, lambda side: read_text(folder / f"shard-{side}.txt", MAX_RECORD_MB)
    )


def _require_one_run(parts: Sequence[Part]) -> None:
    aspects: Mapping[str, Callable[[Result], object]] = {
        "games": lambda result: str(result.game),
        "numbers of shards": lambda result: result.shard and result.shard.of,
        "--from": lambda result: result.start,
        "engines or options": lambda result: result.subject.fingerprint,
    }
    # A shard whose engine never loaded cannot say which engine that was, and proves nothing.
    known = [
        part
        for part in parts
        if part.result.subject.fingerprint or part.result.verdict != "inconclusive"
    ]
    for aspect, of in aspects.items():
        compared = known if aspect.startswith("engines") else parts
        if odd := next(
            (part for part in compared if of(part.result) != of(compared[0].result)), None
        ):
            first, second = (
                part.name if aspect.startswith("engines") else f"{part.name} ({of(part.result)})"
                for part in (compared[0], odd)
            )
            raise BadInput(
                f"{first} and {second} are from different {aspect}. "
                "Run every shard with the same code and flags."
            )
    seen: dict[object, str] = {}
    for part in parts:
        for key in ((part.result.shard, mark) for mark in part.result.sides):
            if key in seen:
                raise BadInput(
                    f"Shard {key[0]} is given twice: {seen[key]} and {part.name}. Give each once."
                )
            seen[key] = part.name


def _joined(parts: Sequence[Part], mark: str) -> tuple[Strategy, str]:
    """The union of the records, and why it is not one strategy, if it is not."""
    game, conflict = parts[0].result.game, ""
    joined = Strategy(game, mark)
    for part in parts:
        record = parse_record(
            part.record(mark).splitlines(), part.result, mark, f"{part.name}/shard-{mark}.txt"
        )
        for position, answer in record.packed.items():
            first = joined.packed.setdefault(position, answer)
            if first is not answer and first.moves() != answer.moves():
                conflict = str(
                    changed(unpack(position, game.cells), first, answer, f"in {part.name}")
                )
            conflict = conflict or answer.gap or ""
    return joined, conflict


def _obstacle(parts: Sequence[Part], mark: str, count: int) -> str:
    reported = {part.result.shard.number for part in parts if part.result.shard}
    if missing := [f"{number}/{count}" for number in range(1, count + 1) if number not in reported]:
        listed = ", ".join(missing[:20]) + ("..." if missing[20:] else "")
        return f"Missing shards: {listed}. Run them, and merge again."
    for part in parts:
        side = part.result.sides[mark]
        if side.lines is None or side.verdict == "inconclusive":
            return f"Shard {part.result.shard} did not finish cleanly. {side.reason}".strip()
    return ""


def _games(sides: Sequence[Side]) -> Check:
    played = Counter(side.checks["games"].status for side in sides if "games" in side.checks)
    order: tuple[Status, ...] = ("refuted", "inconclusive", "unrefuted")
    for status in order:
        if played[status]:
            return Check(status, f"in {played[status]} of {len(sides)} shards")
    return Check("skipped", "not played in the shards")


def _merge_side(parts: Sequence[Part], mark: str, model: Result) -> Side:
    assert model.shard
    sides = [part.result.sides[mark] for part in parts]
    failures = [side.counterexample for side in sides if side.counterexample]
    found = min(failures, key=lambda each: (len(each.moves), each.moves), default=None)
    games = _games(sides)
    obstacle, began = _obstacle(parts, mark, model.shard.of), time.monotonic()
    if not obstacle:
        joined, obstacle = _joined(parts, mark)
    if obstacle:
        walked = Check("refuted" if found else "inconclusive", "the shards make no whole record")
        checks = {"exhaustive": walked, "games": games, "z3": Check("skipped", "no whole record")}
        positions = max((side.positions for side in sides), default=0)
        return Side(
            "refuted" if found else "inconclusive", positions, None, checks, found, obstacle
        )
    walk = Walk(model.game, mark, scope_of(model.game, mark, model.start).starts).run(
        from_record(joined)
    )
    if bool(walk.bad_line) != bool(found) or walk.strategy.packed.keys() - joined.packed.keys():
        raise BadInput(
            f"The records of {mark} do not bear out the shards' results: "
            "one is cut short or edited. Run the shards again."
        )
    detail = (
        f"{sum(walk.lines):,} lines, {len(walk.strategy):,} positions, in {model.shard.of} shards"
    )
    walked = Check(
        "refuted" if found else "proved", detail, time.monotonic() - began, walk_log(walk)
    )
    z3 = ask_z3(walk)[0] if walk.starts else Check("skipped", "no position to start from")
    return Side(
        "refuted" if found else "proved",
        len(walk.strategy),
        walk.lines,
        {"exhaustive": walked, "games": games, "z3": z3},
        found,
        notes=tuple(wasted_wins(walk.strategy)),
        odds=odds_against_random(walk) if model.start == "start" else None,
        strategy=walk.strategy,
    )


def merge(parts: Sequence[Part], marks: str | None = None) -> Result:
    """`marks` are the sides that were planned; by default, those that any part has."""
    _require_one_run(parts)
    model = parts[0].result
    Settings(start=model.start).check(model.game)
    marks = marks or "".join(
        mark for mark in "XO" if any(mark in part.result.sides for part in parts)
    )
    sides = {
        mark: _merge_side([p for p in parts if mark in p.result.sides], mark, model)
        for mark in marks
    }
    return model._replace(sides=sides, shard=None)
