"""Turns results into the JSON objects of `schema`."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from ttt._formats.result import schema
from ttt._model.results import ClaimResult, Counterexample, Note, Result, Side, Unjudged


def draws_text(rolls_by_turn: Sequence[str]) -> str:
    """The rolls of a whole game, as `--draws` takes them."""
    return "/".join(rolls_by_turn).rstrip("/")


def _counterexample(found: Counterexample, run: Result) -> schema.StoredCounterexample:
    return schema.StoredCounterexample(
        kind=found.kind,
        moves=found.moves,
        start=found.start if run.start == "any" else None,
        draws=draws_text(found.draws),
        detail=found.detail,
        seed=found.seed if found.seed or run.seed else None,  # after --seed, readers expect one
        earlier_games=found.earlier_games,
        blunder=schema.StoredBlunder(*found.blunder) if found.blunder else None,
        hopeless=found.hopeless,
        transcript=tuple(schema.StoredStep(step.action, step.text) for step in found.transcript),
        claim=found.claim,
        marks_swapped=found.marks_swapped,
    )


def _claims(claims: Mapping[str, ClaimResult], run: Result) -> dict[str, schema.StoredClaim]:
    return {
        name: schema.StoredClaim(
            verdict=claim.verdict,
            checks={name: check.status for name, check in claim.checks.items()},
            counterexample=claim.counterexample and _counterexample(claim.counterexample, run),
            applied=claim.applied,
            reason=claim.reason or None,
            details={name: check.detail for name, check in claim.checks.items()},
            says=dict(claim.says),
        )
        for name, claim in claims.items()
    }


def _notes(notes: Sequence[Note]) -> tuple[schema.StoredNote, ...]:
    return tuple(schema.StoredNote(*note) for note in notes)


def _side(side: Side, run: Result) -> schema.StoredSide:
    odds = side.odds._asdict() if side.odds else {}
    return schema.StoredSide(
        verdict=side.verdict,
        positions=side.positions,
        lines=schema.StoredLines(*side.lines) if side.lines else None,
        checks={name: check.status for name, check in side.checks.items()},
        counterexample=_counterexample(side.counterexample, run) if side.counterexample else None,
        reason=side.reason or None,
        details={name: check.detail for name, check in side.checks.items()},
        odds={outcome: float(chance) for outcome, chance in odds.items()} or None,
        notes=_notes(side.notes),
        through=side.through,
        scope=side.scope,
        claims=_claims(side.claims, run),
        unconfirmed=side.unconfirmed and _counterexample(side.unconfirmed, run),
    )


def _sides(sides: Mapping[str, Side], run: Result) -> dict[schema.Mark, schema.StoredSide]:
    marks: tuple[schema.Mark, ...] = ("X", "O")
    return {mark: _side(sides[mark], run) for mark in marks if mark in sides}


def _shard(result: Result) -> schema.StoredShard | None:
    if result.shard is None:
        return None
    label = result.label
    return schema.StoredShard(*result.shard, label.fingerprint, label.arguments, label.python)


def _stored(result: Result | Unjudged) -> schema.Versioned:
    if isinstance(result, Unjudged):
        return schema.StoredError(schema.FORMAT, result.engine, "error", result.error)
    return schema.StoredResult(
        format=schema.FORMAT,
        engine=result.engine,
        game=str(result.game),
        verdict=result.verdict,
        assumptions=result.assumptions,
        sides=_sides(result.sides, result),
        start=result.start,
        seed=result.seed,
        reading=result.label.reading or None,
        notes=_notes(result.notes),
        shard=_shard(result),
        settings=tuple(
            schema.StoredSetting(each.menu, each.verdict, _sides(each.sides, result), each.label)
            for each in result.settings
        ),
        source_digest=result.label.source_digest or None,
        call=result.label.call or None,
        menus=result.menus,
        left_out=tuple(schema.StoredLeftOut(*each) for each in result.left_out),
        named=result.named,
        best_level=result.best_level or None,
        claims=_claims(result.claims, result),
    )


def to_json(result: Result | Unjudged) -> dict[str, Any]:
    return dict(msgspec.to_builtins(_stored(result)))


def class_json(results: Sequence[Result | Unjudged]) -> dict[str, Any]:
    stored = schema.StoredResults(schema.FORMAT, tuple(map(to_json, results)))
    return dict(msgspec.to_builtins(stored))
