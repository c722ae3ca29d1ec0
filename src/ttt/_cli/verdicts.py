"""Prints and saves results, for `verify` and `merge`."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import click

from ttt._formats.result.writing import all_to_json
from ttt._model.results import Result, Unjudged
from ttt._model.text import one_line
from ttt._report.summary import summary, table

_COLOURS = {"proved": "green", "refuted": "red", "inconclusive": "yellow", "error": "magenta"}


def paint(text: str, verdict: str) -> str:
    if os.environ.get("NO_COLOR") or verdict not in _COLOURS:
        return text
    return click.style(text, fg=_COLOURS[verdict], bold=True)


def conclude(results: Sequence[Result | Unjudged], out: Path | None, as_json: bool) -> int:
    if out:
        from ttt._report.folder import save

        save(out, results)
    if as_json:
        click.echo(json.dumps(all_to_json(results)))
    else:
        alone = results[0] if len(results) == 1 else None
        click.echo(summary(alone, paint) if isinstance(alone, Result) else table(results, paint))
        if out:
            click.echo(f"Saved. Open {one_line(str(out / 'report.html'), 1000)}")
    codes = {result.exit_code for result in results}
    return next(code for code in (3, 1, 2, 4, 0) if code in codes)
