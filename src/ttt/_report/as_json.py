"""A result as the JSON object of the contract."""

from collections.abc import Sequence
from typing import Any

from ttt._results import Counterexample, Result, Side, Unjudged

FORMAT = 1


def draws_text(draws: Sequence[str]) -> str:
    return "/".join(draws).rstrip("/")


def _counterexample(found: Counterexample, result: Result) -> dict[str, Any]:
    extras = {
        "start": found.start if result.start == "any" else None,
        "draws": draws_text(found.draws),
        "detail": found.detail,
        "seed": found.seed,
        "earlier_games": found.earlier_games,
        "blunder": found.blunder and found.blunder._asdict(),
        "hopeless": found.hopeless,
    }
    return {"kind": found.kind, "moves": found.moves} | {k: v for k, v in extras.items() if v}


def _side(side: Side, result: Result) -> dict[str, Any]:
    return {
        "verdict": side.verdict,
        "positions": side.positions,
        "lines": side.lines and side.lines._asdict(),
        "checks": {name: check.status for name, check in side.checks.items()},
        "counterexample": side.counterexample and _counterexample(side.counterexample, result),
        "reason": side.reason or None,
        "details": {name: check.detail for name, check in side.checks.items()},
        "odds": side.odds and {name: float(chance) for name, chance in side.odds._asdict().items()},
        "notes": [note._asdict() for note in side.notes],
    }


def to_json(result: Result | Unjudged) -> dict[str, Any]:
    if isinstance(result, Unjudged):
        return {
            "format": FORMAT,
            "engine": result.engine,
            "verdict": "error",
            "error": result.error,
        }
    subject = result.subject
    shard = result.shard and {
        **result.shard._asdict(),
        "fingerprint": subject.fingerprint,
        "arguments": subject.arguments,
        "python": subject.python,
    }
    return {
        "format": FORMAT,
        "engine": result.engine,
        "game": str(result.game),
        "verdict": result.verdict,
        "assumptions": result.assumptions,
        "sides": {mark: _side(side, result) for mark, side in result.sides.items()},
        "from": result.start,
        "seed": result.seed,
        "reading": subject.reading or None,
        "notes": [note._asdict() for note in result.notes],
        "shard": shard,
    }


def all_to_json(results: Sequence[Result | Unjudged]) -> dict[str, Any]:
    if len(results) == 1:
        return to_json(results[0])
    return {"format": FORMAT, "results": [to_json(result) for result in results]}
