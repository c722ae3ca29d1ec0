"""What `--out` writes."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ttt._files import Content, write_folder
from ttt._report.as_json import all_to_json, to_json
from ttt._results import Result, Side, Unjudged
from ttt._sharding.records import record_text
from ttt._strategy import strategy_text
from ttt._text import one_line, printable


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


def subfolder(number: int, engine: str) -> str:
    """Where the `number`th of several engines goes, counting from 1."""
    stem = re.sub(r"[^A-Za-z0-9_]+", "-", Path(engine.partition(":")[0]).stem).strip("-")
    return f"{number}-{stem[:40] or 'engine'}"


def _with_page(result: Result) -> dict[str, Content]:
    from ttt._pages.report import report_page

    files = files_for(result)
    return files | {"report.html": report_page(result, list(files))}


def save(folder: Path, results: Sequence[Result | Unjudged]) -> None:
    from ttt._pages.report import table_page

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
