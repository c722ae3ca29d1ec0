"""The report on the whole suite: every claim, and how it fared."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ttt._report.pages.rendering import render


class Claim(NamedTuple):
    claim: str
    method: str
    verdict: str  # proved, unrefuted, failed or not run
    seconds: float
    solver: str
    log: str  # a relative href


def _overall(counts: Mapping[str, int]) -> tuple[str, str]:
    if "failed" in counts:
        return "failed", "Not every claim holds."
    if not counts or counts.keys() - {"proved", "unrefuted"}:
        return "incomplete", "Not every claim was checked."
    if "unrefuted" in counts:
        return "passed", "Every claim stands."
    return "proved", "Every claim is proved."


def _urgency(claim: Claim) -> int:
    return {"failed": 0, "not run": 1}.get(claim.verdict, 2)


def suite_page(claims: Sequence[Claim], links: Mapping[str, str]) -> str:
    """`links` gives a relative href for each label."""
    worst_first = sorted(claims, key=_urgency)
    counts = Counter(claim.verdict for claim in worst_first)
    verdict, headline = _overall(counts)
    return render(
        "suite", verdict=verdict, headline=headline, counts=counts, claims=worst_first, links=links
    )
