"""What `--out` writes."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from ttt._formats.files import Content
from ttt._formats.folder import subfolder, write_folder
from ttt._formats.result.writing import all_to_json, to_json
from ttt._formats.shard import record_text
from ttt._formats.strategy import strategy_text
from ttt._model.results import Result, Side, Unjudged
from ttt._model.text import one_line, printable
from ttt._report.pages.report import report_page, table_page


def _side_files(result: Result, mark: str, side: Side) -> Iterator[tuple[str, Content]]:
    if side.strategy is not None and result.shard:
        yield f"shard-{mark}.txt", record_text(result, side.strategy)
    elif side.strategy is not None and side.verdict != "inconclusive" and result.start == "start":
        # A board on which the engine may fail has no entry, so the checker rejects the file there.
        moves = (
            (board, answer.cells) for board, answer in side.strategy.entries() if not answer.fault
        )
        yield f"strategy-{mark}.txt", strategy_text(result.game, mark, moves)
    for name, check in side.checks.items():
        head = f"{name} check of {one_line(result.engine)} as {mark} on {result.game}"
        how = f"{check.status}: {one_line(check.detail)}\n{check.seconds:.2f} s {check.solver}"
        yield f"{name}-{mark}.log", f"{head}\n{how.strip()}\n\n{printable(check.log)}\n"
        yield from ((f"{name}-{mark}-{goal}.smt2", text) for goal, text in check.queries.items())


def files_for(result: Result) -> dict[str, Content]:
    """Everything but the page."""
    files: dict[str, Content] = {"result.json": json.dumps(to_json(result), indent=2) + "\n"}
    for mark, side in result.sides.items():
        files.update(_side_files(result, mark, side))
    return files | ({"engine.log": printable(result.output)} if result.output else {})


def _with_page(result: Result) -> dict[str, Content]:
    files = files_for(result)
    return files | {"report.html": report_page(result, list(files))}


def save(folder: Path, results: Sequence[Result | Unjudged]) -> None:
    if len(results) == 1 and isinstance(results[0], Result):
        write_folder(folder, _with_page(results[0]))
        return
    homes = [subfolder(number, result.engine) for number, result in enumerate(results, 1)]
    files: dict[str, Content] = {
        "result.json": json.dumps(all_to_json(results), indent=2) + "\n",
        "report.html": table_page(list(zip(results, homes, strict=True))),
    }
    for result, home in zip(results, homes, strict=True):
        if isinstance(result, Result):
            files |= {f"{home}/{name}": text for name, text in _with_page(result).items()}
    write_folder(folder, files)
