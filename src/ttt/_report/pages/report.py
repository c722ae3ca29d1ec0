"""`report.html`: for one engine, for one that could not be judged, and the table of several."""

import os
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from ttt._boards import boards_along
from ttt._model.results import CHECKS, Counterexample, Result, Side, Unjudged
from ttt._report import claims, failures, table
from ttt._report.levels import at_worst_level, levels_of
from ttt._report.pages.excerpt import record_for_a_page
from ttt._report.pages.openings import openings
from ttt._report.pages.rendering import render
from ttt._report.reasons import reasons
from ttt._report.words import without_folders
from ttt._subjects.submission import source_digest

_MAX_RECOUNTED = 30_000  # positions; past this the browser would stall over a count
_LARGEST_JAVASCRIPT_INTEGER = 2**53 - 1
_MARKS_IN_AN_EXAMPLE = 3


class Link(NamedTuple):
    label: str
    href: str


class _Shown(NamedTuple):
    id: str  # the mark, with a number from a side's second game on
    mark: str
    claim: str  # empty for a game that does not count
    found: Counterexample


def _bad_lines(mark: str, side: Side) -> Iterator[_Shown]:
    for number, (claim, found) in enumerate(claims.games_to_show(side), 1):
        yield _Shown(mark if number == 1 else f"{mark}-{number}", mark, claim, found)
    if side.unconfirmed:
        yield _Shown(f"{mark}-unconfirmed", mark, "", side.unconfirmed)


def report_page(
    result: Result,
    files: Sequence[str],
    links: Sequence[Link] = (),
    section: str = "",
    mended: str = "",
) -> str:
    """`files` lie beside the page, and `mended` is a fix among them. `section` is HTML."""
    bad_lines = [line for mark, side in result.sides.items() for line in _bad_lines(mark, side)]
    records = {mark: record for mark, side in result.sides.items() if (record := _record(side))}
    for_scripts = {
        "game": result.game._asdict(),
        "squareNames": failures.square_names(result.game),
        "fromAny": result.start == "any",
        "isShard": result.shard is not None,
        "records": records,
        "failures": {line.id: _to_step_through(line, result) for line in bad_lines},
    }
    return render(
        "report",
        result=result,
        to_replay=at_worst_level(result),
        reasons=reasons(at_worst_level(result)),
        levels=levels_of(result),
        checks=CHECKS,
        claims=claims,
        bad_lines=bad_lines,
        openings={mark: openings(result, mark) for mark in result.sides},
        records=records,
        example_board=_example_board(result),
        files=files,
        links=links,
        section=Markup(section),
        mended=mended,
        data=for_scripts,
    )


def _record(side: Side) -> dict[str, Any] | None:
    found = side.counterexample
    record = record_for_a_page(side, boards_along(found.start, found.moves) if found else [])
    if not side.strategy or not record:
        return None
    is_countable = (
        side.lines is not None
        and sum(side.lines) <= _LARGEST_JAVASCRIPT_INTEGER
        and len(side.strategy) <= _MAX_RECOUNTED
    )
    return {**record, "countable": is_countable}


def _to_step_through(line: _Shown, result: Result) -> dict[str, Any]:
    found, blunder = line.found, None
    if found.blunder:
        text = failures.blunder_text(found, found.blunder, result.game)
        blunder = {**found.blunder._asdict(), "text": text}
    return {
        "side": line.mark,
        "kind": found.kind,
        "start": found.start,
        "moves": found.moves,
        "blunder": blunder,
    }


def _example_board(result: Result) -> str:
    """One that the explorer can go to, to show how a board is typed."""
    for side in result.sides.values():
        for board in side.strategy or ():
            if len(board) - board.count(".") >= _MARKS_IN_AN_EXAMPLE:
                return board
    return "." * result.game.cells


def unjudged_page(
    result: Unjudged, source: str, links: Sequence[Link] = (), screenshot: bytes = b""
) -> str:
    """`source` is the ENGINE as it was typed."""
    is_a_path = result.engine == source and not os.path.isdir(source)
    return render(
        "unjudged",
        result=result,
        heading=without_folders(source) if is_a_path else result.engine,
        digest=source_digest(source),
        links=links,
        screenshot=screenshot,
    )


def table_page(
    results: Sequence[Result | Unjudged], unfinished: Sequence[str] = (), has_scores: bool = False
) -> str:
    return render(
        "table",
        results=results,
        rows=table.rows_of(results),
        counts=table.tally(results),
        unfinished=unfinished,
        has_scores=has_scores,
    )
