"""What `--out` writes for several engines.

Each engine's files are put aside on disk as soon as it is judged, so a large class takes no more
memory than a small one.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ttt._formats.files import Content
from ttt._formats.folder import subfolder, write_folder
from ttt._formats.result.writing import class_json
from ttt._model.results import Result
from ttt._report.folder import files_of, json_text
from ttt._report.pages.report import Link, table_page, unjudged_page
from ttt._report.scores import Graded, gradescope_json, score_rows
from ttt._report.table import csv_text, table_csv

_TO_THE_TABLE = [Link("All engines", "../report.html")]


def put_aside(
    folder: Path,
    graded: Graded,
    source: str,
    screenshot: bytes = b"",
    more: Mapping[str, Content] = {},
) -> None:
    """The ENGINE as it was typed, and a screenshot, are for the page about an error."""
    write_folder(folder, {**_files(graded, source, screenshot, _TO_THE_TABLE), **more})


def save_alone(folder: Path, graded: Graded, source: str, screenshot: bytes) -> None:
    """For one engine with a rubric."""
    scores = {"scores.csv": csv_text(score_rows([graded]))}
    write_folder(folder, _files(graded, source, screenshot, []) | scores, [source])


def _files(graded: Graded, source: str, screenshot: bytes, links: list[Link]) -> dict[str, Content]:
    result, marks = graded
    files: dict[str, Content] = (
        {"gradescope.json": json_text(gradescope_json(marks))} if marks else {}
    )
    if isinstance(result, Result):
        return files | files_of(result, links)
    return files | {"report.html": unjudged_page(result, source, links, screenshot)}


def save_class(
    folder: Path,
    graded: Sequence[Graded],
    put_aside_in: Sequence[Path],
    unfinished: Sequence[str] = (),
) -> None:
    """`unfinished` names the engines that an interrupted run did not get to."""
    results, has_scores = [each.result for each in graded], bool(graded[0].marks)
    files: dict[str, Content] = {
        "result.json": json_text(class_json(results)),
        "results.csv": table_csv(results),
        "report.html": table_page(results, unfinished, has_scores),
    }
    if has_scores:
        files["scores.csv"] = csv_text(score_rows(graded))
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
