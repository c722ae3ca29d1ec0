"""Judges several engines, then prints and saves their table."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from ttt._cli.grading.messages import Failed, News, Task
from ttt._cli.grading.names import folder_names
from ttt._cli.grading.side_by_side import run_side_by_side
from ttt._cli.losses import announce
from ttt._cli.progress import showing_progress
from ttt._cli.verdicts import paint, say_where_saved
from ttt._formats.folder import claim_folder, subfolder
from ttt._formats.result.writing import class_json
from ttt._model.arguments import EngineArguments
from ttt._model.game import Game
from ttt._model.results import Result, Unjudged
from ttt._model.settings import Settings
from ttt._model.text import counted, printable
from ttt._processes.temporary import temporary_folder
from ttt._processes.this_process import cores
from ttt._report import words
from ttt._report.class_folder import save_class
from ttt._report.table import table_text

_EXIT_CODES_BY_URGENCY = (3, 1, 2, 4, 0)
_INTERRUPTED = 130


class _Gradebook:
    """Collects the workers' news."""

    def __init__(self, tasks: Sequence[Task], progress: Callable[[str], None]) -> None:
        self.results: dict[int, Result | Unjudged] = {}  # by the task's number
        self._tasks, self._progress = tasks, progress
        self._announced: set[int] = set()
        self._tell_progress()

    def hear(self, task: Task, news: News) -> None:
        if not isinstance(news, Failed):
            self.results[task.number] = news.result
            self._tell_progress()
        elif task.number not in self._announced:
            self._announced.add(task.number)
            announce(task.name, news.side, news.found)

    def _tell_progress(self) -> None:
        waiting = [task.name for task in self._tasks if task.number not in self.results]
        next_one = f", waiting for {waiting[0]}" if waiting else ""
        self._progress(f"{len(self.results)} done{next_one}")


def grade(
    engines: Sequence[EngineArguments],
    game: Game | None,
    settings: Settings,
    out: Path | None,
    as_json: bool,
) -> int:
    with temporary_folder() as name:
        scratch = Path(name)
        tasks = _tasks(engines, game, settings, scratch if out else None)
        if out:  # a clash is refused now, and not after the work
            pages = [f"{subfolder(task.number, task.name)}/report.html" for task in tasks]
            claim_folder(out, pages)
        by_number = _run(tasks, settings, scratch)
        done = [task for task in tasks if task.number in by_number]
        unfinished = [task.name for task in tasks if task.number not in by_number]
        results = [by_number[task.number] for task in done]
        if out:
            folders = [task.put_aside_in for task in done if task.put_aside_in]
            save_class(out, results, folders, unfinished)
    _print(results, out, as_json)
    if unfinished:
        click.echo(f"ttt: {printable(words.interrupted_text(unfinished))}", err=True)
        return _INTERRUPTED
    return min((result.exit_code for result in results), key=_EXIT_CODES_BY_URGENCY.index)


def _tasks(
    engines: Sequence[EngineArguments], game: Game | None, settings: Settings, scratch: Path | None
) -> list[Task]:
    folders = folder_names([str(arguments.engine) for arguments in engines])
    tasks = []
    for number, arguments in enumerate(engines, 1):
        typed = str(arguments.engine)
        name = folders.get(typed, typed)
        put_aside_in = scratch / str(number) if scratch else None
        tasks.append(Task(number, name, typed in folders, arguments, game, settings, put_aside_in))
    return tasks


def _run(tasks: Sequence[Task], settings: Settings, scratch: Path) -> dict[int, Result | Unjudged]:
    """After Ctrl-C, returns the results so far, if there are any."""
    jobs = settings.jobs or cores()
    with showing_progress(counted(len(tasks), "engine")) as progress:
        gradebook = _Gradebook(tasks, progress)
        try:
            run_side_by_side(tasks, jobs, settings.max_memory, scratch, gradebook.hear)
        except KeyboardInterrupt:
            if not gradebook.results:
                raise
    return gradebook.results


def _print(results: Sequence[Result | Unjudged], out: Path | None, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(class_json(results)))
        return
    click.echo(table_text(results, paint) + "\n")
    if out:
        say_where_saved(out)
    else:
        click.echo("Add --out DIR for a page on each, with its losing game or its whole error.")
