"""What `--out` writes for several engines.

Each engine's files are put aside on disk as soon as it is judged, so a large class takes no more
memory than a small one.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ttt._formats.files import Content
from ttt._formats.folder import subfolder, write_folder
from ttt._formats.result.writing import class_json
from ttt._model.results import Result, Unjudged
from ttt._report.folder import files_of, json_text
from ttt._report.pages.report import Link, table_page
from ttt._report.pages.unjudged import unjudged_page
from ttt._report.table import table_csv

_TO_THE_TABLE = [Link("All engines", "../report.html")]


def put_aside(
    folder: Path, result: Result | Unjudged, source: str, screenshot: bytes = b""
) -> None:
    """The ENGINE as it was typed, and a screenshot, are for the page about an error."""
    if isinstance(result, Result):
        write_folder(folder, files_of(result, _TO_THE_TABLE))
    else:
        page = unjudged_page(result, source, _TO_THE_TABLE, screenshot)
        write_folder(folder, {"report.html": page})


def save_class(
    folder: Path,
    results: Sequence[Result | Unjudged],
    put_aside_in: Sequence[Path],
    unfinished: Sequence[str] = (),
) -> None:
    """`unfinished` names the engines that an interrupted run did not get to."""
    files: dict[str, Content] = {
        "result.json": json_text(class_json(results)),
        "results.csv": table_csv(results),
        "report.html": table_page(results, unfinished),
    }
    for number, (result, source) in enumerate(zip(results, put_aside_in, strict=True), 1):
        home = subfolder(number, result.engine)
        for name, content in _files_in(source).items():
            files[f"{home}/{name}"] = content
    write_folder(folder, files, [result.engine for result in results])


def _files_in(folder: Path) -> Mapping[str, Content]:
    paths = [path for path in folder.rglob("[!.]*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): _read_when_needed(path) for path in paths}


def _read_when_needed(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8", newline="") as file:
        yield from file
