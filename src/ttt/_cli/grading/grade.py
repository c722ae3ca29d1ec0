"""Judges several engines, then prints and saves their table."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from ttt._cli.grading.messages import Failed, News, Task
from ttt._cli.grading.reuse import RECORD, reuse, with_inputs
from ttt._cli.grading.side_by_side import run_side_by_side
from ttt._cli.grading.worker import judge
from ttt._cli.losses import FirstLoss, announce
from ttt._cli.progress import showing_progress
from ttt._cli.verdicts import conclude, paint, say_where_saved
from ttt._formats.folder import claim_folder, subfolder
from ttt._formats.result.writing import class_json
from ttt._model.claims import ABOUT_MOVES
from ttt._model.game import Game
from ttt._model.results import Unjudged
from ttt._model.text import counted, printable
from ttt._processes.temporary import temporary_folder
from ttt._processes.this_process import cores
from ttt._report import words
from ttt._report.class_folder import save_alone, save_class
from ttt._report.scores import Graded, graded_by
from ttt._report.table import scores_text, table_text
from ttt._run import open_claims

_EXIT_CODES_BY_URGENCY = (3, 1, 2, 4, 0)
_INTERRUPTED = 130


def grade(tasks: Sequence[Task], out: Path | None, as_json: bool) -> int:
    _require_sound_claims(tasks[0])
    with temporary_folder() as name:
        scratch, reused = Path(name), {}
        if out:  # a clash is refused now, and not after the work
            claim_folder(out, _names_to_write(tasks))
            tasks = with_inputs([t._replace(put_aside_in=scratch / str(t.number)) for t in tasks])
            if reused := reuse(tasks, out):
                click.echo(f"Reusing {counted(len(reused), 'unchanged result')}.", err=True)
        by_number = _run(tasks, reused, scratch)
        done = [task for task in tasks if task.number in by_number]
        unfinished = [task.name for task in tasks if task.number not in by_number]
        graded = [by_number[task.number] for task in done]
        if out:
            folders = [task.put_aside_in for task in done if task.put_aside_in]
            save_class(out, graded, folders, unfinished)
    _print(graded, out, as_json)
    if unfinished:
        click.echo(f"ttt: {printable(words.interrupted_text(unfinished))}", err=True)
        return _INTERRUPTED
    return min((each.result.exit_code for each in graded), key=_EXIT_CODES_BY_URGENCY.index)


def grade_alone(task: Task, out: Path | None, as_json: bool) -> int:
    """One engine with a rubric. It gets a score even if it cannot be judged."""
    _require_sound_claims(task)
    if out:
        claim_folder(out, ["scores.csv", "gradescope.json"])
    with showing_progress(task.name):
        result, screenshot = judge(task, FirstLoss(task.name, task.game or Game()).hear)
    graded = graded_by(task.rubric, result)
    if out:
        save_alone(out, graded, str(task.arguments.engine), screenshot)
    if isinstance(result, Unjudged):
        click.echo(f"ttt: {printable(result.error)}", err=True)
    else:
        conclude(result, None, as_json)
    if not as_json:
        click.echo(f"\n{scores_text([graded])}")
    return result.exit_code


def _require_sound_claims(task: Task) -> None:
    """Or a mistake in the teacher's own claim would show only as an error in every row."""
    game = task.game or Game()
    board = "." * game.cells if task.settings.side == "X" else "X".ljust(game.cells, ".")
    with open_claims(task.settings, game, task.arguments.timeout) as claims:
        for claim in claims:
            if claim.name not in ABOUT_MOVES and "." in board:
                claim.is_broken_at(board, board.index("."))


def _names_to_write(tasks: Sequence[Task]) -> list[str]:
    has_scores = bool(tasks[0].rubric)
    names = ["report.html", RECORD, *["gradescope.json"] * has_scores]
    in_homes = [f"{subfolder(task.number, task.name)}/{name}" for task in tasks for name in names]
    return in_homes + ["scores.csv"] * has_scores


def _run(tasks: Sequence[Task], reused: dict[int, Graded], scratch: Path) -> dict[int, Graded]:
    """After Ctrl-C, returns the results so far, if there are any."""
    results, announced = dict(reused), set[int]()  # both by the task's number

    def tell_progress() -> None:
        waiting = [task.name for task in tasks if task.number not in results]
        next_one = f", waiting for {waiting[0]}" if waiting else ""
        progress(f"{len(results)} done{next_one}")

    def hear(task: Task, news: News) -> None:
        if not isinstance(news, Failed):
            results[task.number] = news
            tell_progress()
        elif task.number not in announced:
            announced.add(task.number)
            announce(task.name, news.side, news.found)

    settings = tasks[0].settings
    jobs, to_judge = settings.jobs or cores(), [task for task in tasks if task.number not in reused]
    with showing_progress(counted(len(tasks), "engine")) as progress:
        tell_progress()
        try:
            run_side_by_side(to_judge, jobs, settings.max_memory, scratch, hear)
        except KeyboardInterrupt:
            if not results:
                raise
    return results


def _print(graded: Sequence[Graded], out: Path | None, as_json: bool) -> None:
    results = [each.result for each in graded]
    if as_json:
        click.echo(json.dumps(class_json(results)))
        return
    click.echo(table_text(results, paint) + "\n")
    if graded[0].marks:
        click.echo(scores_text(graded) + "\n")
    if out:
        say_where_saved(out)
    else:
        click.echo("Add --out DIR for a page on each, with its losing game or its whole error.")
