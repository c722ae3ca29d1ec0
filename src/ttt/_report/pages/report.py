"""`report.html`: for one engine, and the table that leads to several."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ttt._boards import boards_along
from ttt._model.results import CHECKS, Result, Side, Unjudged
from ttt._report import summary
from ttt._report.pages.excerpt import excerpt
from ttt._report.pages.openings import openings
from ttt._report.pages.rendering import render

_MAX_RECOUNTED = 30_000  # positions; past this the browser would stall over a count


def _explorable(side: Side) -> dict[str, Any] | None:
    if not side.strategy:
        return None
    found = side.counterexample
    part = excerpt(side.strategy, boards_along(found.start, found.moves) if found else ())
    exact = side.lines is not None and sum(side.lines) < 2**53  # JavaScript's whole numbers
    return part._asdict() | {"countable": exact and len(side.strategy) <= _MAX_RECOUNTED}


def report_page(result: Result, files: Sequence[str]) -> str:
    """`files` lie beside the page."""
    sides = result.sides.items()
    failures = {mark: side.counterexample for mark, side in sides if side.counterexample}
    records = {mark: record for mark, side in sides if (record := _explorable(side))}
    games = {
        mark: {"kind": found.kind, "start": found.start, "moves": found.moves}
        | {"blunder": found.blunder and found.blunder._asdict()}
        for mark, found in failures.items()
    }
    return render(
        "report",
        result=result,
        words=summary,
        checks=CHECKS,
        failures=failures,
        openings={mark: openings(result, mark) for mark in result.sides},
        records=records,
        files=files,
        data={"game": result.game._asdict(), "records": records, "failures": games},
    )


def table_page(rows: Sequence[tuple[Result | Unjudged, str]]) -> str:
    """Each row comes with the folder that holds its own report."""
    shown = [
        (row.engine, row.verdict, row.sides, summary.remark(row), home)
        if isinstance(row, Result)
        else (row.engine, "error", {}, summary.remark(row), None)
        for row, home in rows
    ]
    counts = Counter(verdict for _, verdict, *_ in shown)
    order = ("refuted", "error", "inconclusive", "partial", "proved")
    worst = next((verdict for verdict in order if verdict in counts), "not run")
    return render("table", rows=shown, counts=counts, verdict=worst)
