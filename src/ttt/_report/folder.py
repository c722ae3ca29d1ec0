"""What `--out` writes."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ttt._formats.adapter import adapter_file
from ttt._formats.files import Content
from ttt._formats.folder import write_folder
from ttt._formats.result.writing import to_json
from ttt._formats.shard import record_text
from ttt._formats.strategy import strategy_text
from ttt._model.results import Check, Result, Side, Unjudged
from ttt._model.text import one_line, printable
from ttt._report.levels import levels_of
from ttt._report.pages.report import Link, report_page, unjudged_page
from ttt._subjects.programs.unplayable import Unplayable


class Supplement(NamedTuple):
    """What a command such as `ttt explain` adds to the report."""

    section: str  # from `render`, so that it is safe as HTML
    files: Mapping[str, Content]
    mended: str = ""  # the one of them that holds a fix


def save(folder: Path, result: Result, supplement: Supplement | None = None) -> None:
    """The folder of one engine. `class_folder.py` saves several."""
    write_folder(folder, files_of(result, supplement=supplement, folder=folder), [result.engine])


def save_refusal(folder: Path, refused: Unjudged, screenshot: bytes) -> None:
    """For a page or a window that could not be played."""
    page = unjudged_page(refused, refused.engine, screenshot=screenshot)
    write_folder(folder, {"report.html": page, "screenshot.png": screenshot})


def last_screenshot(error: BaseException) -> bytes:
    """What a page or a window showed when ttt gave up on it. Empty for any other error."""
    steps = error.transcript if isinstance(error, Unplayable) else ()
    return next((step.picture for step in reversed(steps) if step.picture), b"")


def files_of(
    result: Result,
    links: Sequence[Link] = (),
    supplement: Supplement | None = None,
    folder: Path | None = None,
) -> dict[str, Content]:
    """One engine's folder. The `links` lead up from its page. `folder` is where it will be."""
    supplement = supplement or Supplement("", {})
    files = {**dict(_evidence(result)), **supplement.files}
    if result.label.adapter:
        files.update([adapter_file(result.label.adapter, folder)])
    files["report.html"] = report_page(
        result, list(files), links, supplement.section, supplement.mended
    )
    links_from_a_level = [Link(link.label, f"../{link.href}") for link in links]
    links_from_a_level.append(Link("All its settings", "../report.html"))
    for level in levels_of(result):
        for name, content in files_of(level.result, links_from_a_level).items():
            files[f"{level.folder}/{name}"] = content
    return files


def json_text(saved: dict[str, Any]) -> str:
    return json.dumps(saved, indent=2) + "\n"


def _evidence(result: Result) -> Iterator[tuple[str, Content]]:
    yield "result.json", json_text(to_json(result))
    for mark, side in result.sides.items():
        yield from _record(result, mark, side)
        for name, check in side.checks.items():
            yield f"{name}-{mark}.log", _log(result, mark, name, check)
            for goal, query in check.queries.items():
                yield f"{name}-{mark}-{goal}.smt2", query
    if result.output:
        yield "engine.log", printable(result.output)


def _record(result: Result, mark: str, side: Side) -> Iterator[tuple[str, Content]]:
    if side.strategy is None:
        return
    if result.shard:
        yield f"shard-{mark}.txt", record_text(result, side.strategy)
    elif side.verdict != "inconclusive" and result.start == "start":
        # A board on which the engine may fail has no entry, so the checker rejects the file there.
        entries = side.strategy.entries()
        moves = ((board, answer.cells) for board, answer in entries if not answer.fault)
        yield f"strategy-{mark}.txt", strategy_text(result.game, mark, moves)


def _log(result: Result, mark: str, name: str, check: Check) -> str:
    origin = "every set-up position" if result.start == "any" else "the empty board"
    lines = [
        f"{name} check of {one_line(result.engine)} as {mark} on {result.game}, from {origin}",
        f"{check.status}: {one_line(check.detail)}",
        f"{check.seconds:.2f} s {check.solver}".strip(),
        "",
        printable(check.log),
    ]
    return "\n".join(lines) + "\n"
