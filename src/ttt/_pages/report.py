"""`report.html`."""

from collections.abc import Sequence
from html import escape

from ttt._report.summary import summary, table
from ttt._results import Result, Unjudged


def report_page(result: Result, files: Sequence[str]) -> str:
    """`files` lie beside the page."""
    return f"<!doctype html><meta charset=utf-8><pre>{escape(summary(result))}</pre>"


def table_page(rows: Sequence[tuple[Result | Unjudged, str]]) -> str:
    """Each row comes with the folder that holds its own report."""
    return f"<!doctype html><meta charset=utf-8><pre>{escape(table([row for row, _ in rows]))}</pre>"
