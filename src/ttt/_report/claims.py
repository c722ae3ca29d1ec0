"""Claims in words: a row for each, and the headline of a run that names some."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ttt._model.claims import BEATABLE, NAMES_RESULT, NEVER_LOSES, RULES
from ttt._model.results import ClaimResult, Counterexample, Result, Side
from ttt._model.text import counted, listed, one_line


class ClaimRow(NamedTuple):
    name: str
    result: ClaimResult
    remark: str


def are_named(result: Result) -> bool:
    return result.named != (NEVER_LOSES.name,)


def headline(result: Result) -> str:
    """For a run that is not partial."""
    names = [name for name in result.named if result.verdict_on(name) == result.verdict]
    verb = {"proved": "keeps", "refuted": "breaks"}.get(result.verdict, "is not settled on")
    marks = [
        mark
        for mark, side in result.sides.items()
        if any(side.claims[n].verdict == result.verdict for n in names if n in side.claims)
    ]
    as_marks = f" as {' or '.join(marks)}" if marks else ""
    text = f"{verb} {_the_claims(names)} on {result.game}{as_marks}"
    kept = [name for name in result.named if result.verdict_on(name) == "proved"]
    return f"{text}, but keeps {listed(kept, 'and')}" if kept and kept != names else text


def _the_claims(names: list[str]) -> str:
    return f"the claim{'s' * (len(names) > 1)} {listed(names, 'and')}"


def rows_of(claims: Mapping[str, ClaimResult]) -> list[ClaimRow]:
    return [ClaimRow(name, claim, _remark(name, claim)) for name, claim in claims.items()]


def _remark(name: str, claim: ClaimResult) -> str:
    if name in RULES:
        tried = "".join(f"tried {check.detail}" for check in claim.checks.values())
        return claim.reason or tried
    if name == BEATABLE.name and claim.verdict == "refuted":
        return "no game is lost on this side"
    if claim.counterexample:
        return f"in the game {' '.join(map(str, claim.counterexample.moves)) or 'of no moves'}"
    if claim.applied == 0:
        return "it never applied"
    return f"it applied to {counted(claim.applied, 'move')}" if claim.applied else ""


def rule_rows(result: Result) -> list[ClaimRow]:
    """A function's are shown only if they are named."""
    shown = {name: claim for name, claim in result.claims.items() if claim.checks}
    named = {name: claim for name, claim in result.claims.items() if name in result.named}
    return rows_of(shown | named)


def broken_rules(result: Result) -> list[Counterexample]:
    return [claim.counterexample for claim in result.claims.values() if claim.counterexample]


def last_words(result: Result) -> Iterator[str]:
    """What the program says at each kind of ending, so that a person can see if that is right."""
    says = result.claims[NAMES_RESULT].says if result.claims else ()
    for outcome, words in sorted(says):
        quoted = f'"{one_line(words)}"' if words else "nothing"
        yield f"After {outcome} it says {quoted}"


def games_to_show(side: Side) -> list[tuple[str, Counterexample]]:
    """Each once, with the first claim that it breaks or, for `beatable`, proves."""
    shown: dict[Counterexample, str] = {}
    for name, claim in side.claims.items():
        if claim.counterexample:
            shown.setdefault(claim.counterexample, name)
    return [(name, found) for found, name in shown.items()]
