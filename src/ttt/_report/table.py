"""Several engines as a table: in the terminal, and as a spreadsheet for the gradebook."""

import csv
import io
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ttt._formats.folder import subfolder
from ttt._model.results import Lines, Result, Side, Unjudged
from ttt._model.text import one_line
from ttt._report import claims, failures, words
from ttt._report.levels import levels_of
from ttt._report.scores import Cell, Graded, score_rows
from ttt._report.summary import Paint, plain

_WORST_FIRST = ("refuted", "error", "inconclusive", "partial", "proved")
_MAX_REMARK = 300
# A spreadsheet would work out a cell that starts with one of these.
_FORMULA_STARTS = ("=", "+", "-", "@")
_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel garbles the accents in a name


class Row(NamedTuple):
    """An engine, or one setting of an engine that has several."""

    number: int  # of the engine, from 1
    engine: str
    setting: str
    verdict: str
    sides: Mapping[str, Side]
    finding: str  # what was shown, as the engine's own headline says it
    remark: str  # the bad line, or what stands in the way
    page: str  # its report, from the folder of the table
    source_digest: str
    subject: str = ""
    kind: str = "-"  # of the subject: a program or a function


def rows_of(results: Sequence[Result | Unjudged]) -> list[Row]:
    rows = []
    for number, result in enumerate(results, 1):
        home = subfolder(number, result.engine)
        if isinstance(result, Unjudged):
            rows.append(_unjudged_row(number, result, home))
        elif result.settings:
            for level in levels_of(result):
                rows.append(_judged_row(number, level.result, level.name, f"{home}/{level.folder}"))
        else:
            rows.append(_judged_row(number, result, "", home))
    return rows


def _unjudged_row(number: int, result: Unjudged, home: str) -> Row:
    return Row(
        number,
        result.engine,
        setting="",
        verdict="error",
        sides={},
        finding=words.NOT_JUDGED,
        remark=" ".join(result.error.split()),
        page=f"{home}/report.html",
        source_digest=result.source_digest,
    )


def _judged_row(number: int, result: Result, setting: str, home: str) -> Row:
    return Row(
        number,
        result.engine,
        setting,
        result.verdict,
        result.sides,
        finding=words.headline(result),
        remark=_remark(result),
        page=f"{home}/report.html",
        source_digest=result.label.source_digest,
        subject=words.subject(result).removesuffix(","),
        kind=_kind_of(result),
    )


def _kind_of(result: Result) -> str:
    if words.is_a_program(result):
        return "program"
    return "function" if result.label.fingerprint else "-"  # it may never have loaded


def _remark(result: Result) -> str:
    broken = [failures.what_happens(found) for found in claims.broken_rules(result)]
    return " ".join(" ".join([_remark_on_its_moves(result), *broken]).split())


def _remark_on_its_moves(result: Result) -> str:
    for mark, side in result.sides.items():
        if side.counterexample:
            without_blunder = side.counterexample._replace(blunder=None)
            keys = failures.keys_in(without_blunder.transcript)
            to_see_it = f"To see it, type or click: {keys}." if keys else ""
            return f"As {mark}: {failures.story(without_blunder, result.game)} {to_see_it}"
    return next((side.reason for side in result.sides.values() if side.reason), "")


def verdict_of(result: Result | Unjudged) -> str:
    return result.verdict if isinstance(result, Result) else "error"


def tally(results: Sequence[Result | Unjudged]) -> dict[str, int]:
    """How many engines got each verdict, the worst first."""
    counts = Counter(map(verdict_of, results))
    return {verdict: counts[verdict] for verdict in _WORST_FIRST if verdict in counts}


def table_text(results: Sequence[Result | Unjudged], paint: Paint = plain) -> str:
    heading = ["engine", "verdict", "subject", "as X, won/drawn/lost", "as O, won/drawn/lost", ""]
    lines = [words.class_headline(results), ""]
    for name, verdict, *rest in _aligned([heading, *map(_cells_in_terminal, rows_of(results))]):
        lines.append("  ".join([name, paint(verdict, verdict.strip()), *rest]).rstrip())
    return "\n".join(lines)


def _aligned(table: list[list[str]]) -> list[list[str]]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return [list(map(str.ljust, row, widths)) for row in table]


def _cells_in_terminal(row: Row) -> list[str]:
    name = f"{row.engine} at {row.setting}" if row.setting else row.engine
    sides = [words.side_in_brief(row.sides[mark]) if mark in row.sides else "-" for mark in "XO"]
    return [one_line(name), row.verdict, row.kind, *sides, one_line(row.remark, _MAX_REMARK)]


def scores_text(graded: Sequence[Graded]) -> str:
    table = [[one_line(str(cell)) for cell in row] for row in score_rows(graded)]
    return "\n".join("  ".join(row).rstrip() for row in _aligned(table))


def table_csv(results: Sequence[Result | Unjudged]) -> str:
    side_columns = ("verdict", "won", "drawn", "lost", "faults")
    heading = ["number", "engine", "setting", "verdict", "finding"]
    heading += [f"{mark}_{column}" for mark in "xo" for column in side_columns]
    heading += ["remark", "page", "source_digest", "subject", "x_scope", "o_scope"]
    table: list[Sequence[Cell]] = [heading]
    for row in rows_of(results):
        cells: list[Cell] = [row.number, row.engine, row.setting, row.verdict, row.finding]
        for mark in "XO":
            cells += _side_cells(row.sides.get(mark))
        cells += [row.remark, row.page, row.source_digest, row.subject]
        scopes = {mark: side.scope for mark, side in row.sides.items() if words.scope_text(side)}
        cells += [scopes.get(mark, "") for mark in "XO"]
        table.append(cells)
    return csv_text(table)


def csv_text(table: Sequence[Sequence[Cell]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for cells in table:
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return _BYTE_ORDER_MARK + text.getvalue()


def _side_cells(side: Side | None) -> list[str | int]:
    no_counts = [""] * len(Lines._fields)
    if side is None:
        return ["", *no_counts]
    return [side.verdict, *(side.lines or no_counts)]


def _as_text(cell: str) -> str:
    """A leading apostrophe tells a spreadsheet that the cell is text."""
    line = one_line(cell, 1000).strip()
    return f"'{line}" if line.startswith(_FORMULA_STARTS) else line
