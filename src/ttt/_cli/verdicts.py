"""Prints and saves one engine's result."""

import json
import os
from pathlib import Path

import click

from ttt._formats.result.writing import to_json
from ttt._model.results import Result
from ttt._model.text import one_line
from ttt._report.summary import summary

_COLOURS = {"proved": "green", "refuted": "red", "inconclusive": "yellow", "error": "magenta"}


def paint(text: str, verdict: str) -> str:
    if os.environ.get("NO_COLOR") or verdict not in _COLOURS:
        return text
    return click.style(text, fg=_COLOURS[verdict], bold=True)


def say_where_saved(out: Path) -> None:
    click.echo(f"Saved. Open {one_line(str(out / 'report.html'), 1000)}")


def conclude(result: Result, out: Path | None, as_json: bool) -> int:
    """Prints the result and saves it. Returns the exit code."""
    if out:
        from ttt._report.folder import save

        save(out, result)
    if as_json:
        click.echo(json.dumps(to_json(result)))
    else:
        click.echo(summary(result, paint))
        if out:
            say_where_saved(out)
    return result.exit_code
