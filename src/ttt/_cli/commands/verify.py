"""`ttt verify`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from ttt._cli.engines import engine_arguments, engine_options
from ttt._cli.options import choice_option, given, json_option, out_folder_option, path_option
from ttt._model.arguments import EngineArguments
from ttt._model.claims import clean
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import Unjudged
from ttt._model.settings import Settings, parse_shard
from ttt._model.text import one_line


@click.command("verify", short_help="Prove that an engine never loses, or show how to beat it.")
@click.argument("engines", nargs=-1, metavar="[ENGINE]...")
@click.option(
    "--claim",
    "claims",
    multiple=True,
    metavar="NAME",
    help="What must hold. It may be given many times.  [default: never-loses]",
)
@choice_option("--side", of="X|O|both", default="both", help="The engine's side.  [default: both]")
@click.option(
    "--checks",
    default="exhaustive,games,z3",
    show_default=True,
    metavar="LIST",
    help="The checks to run.",
)
@click.option(
    "--games", type=int, metavar="N", help="Random games a side.  [default: to suit the board]"
)
@choice_option(
    "--from",
    "start",
    of="start|any",
    default="start",
    help="any: every position that is not already lost.",
)
@choice_option(
    "--scope",
    of="games|positions",
    help="games: play a function's every game, however many.  [default: if affordable]",
)
@click.option("--count", is_flag=True, help="Count a program's lines, even once it is refuted.")
@click.option(
    "--jobs", type=int, metavar="N", help="The cores to use.  [default: all, where that helps]"
)
@click.option("--seed", default=0, metavar="N", help="For the random games.")
@click.option("--shard", metavar="I/N", help="Walk only part I of N, for ttt merge.")
@click.option("--max-memory", type=int, metavar="MB", help="Give up past this.  [default: 2000]")
@click.option("--budget", type=float, metavar="SECONDS", help="Processor time for each engine.")
@click.option(
    "--class", "course", metavar="PATH", help="A folder or .zip, each entry of which is an engine."
)
@path_option("--rubric", "FILE", "TOML with a table of the points for each claim.")
@out_folder_option
@json_option
@engine_options
def command(
    engines: tuple[str, ...],
    game: Game | None,
    claims: tuple[str, ...],
    checks: str,
    count: bool,
    shard: str | None,
    course: str | None,
    rubric: Path | None,
    out: Path | None,
    as_json: bool,
    **flags: Any,
) -> int:
    """Prove that ENGINE never loses, or show a shortest game that beats it.

    ENGINE is a whole program (a source file, a notebook, an executable, a page, or a folder or .zip
    that holds one), a function (FILE.py:NAME, FILE.js:NAME, package.module:NAME), a strategy or
    learned file, or one of minimax (the default), any-best, first-free, random, newell-simon and
    search. ttt finds out how to play or call it; the flags from --cmd on override that. The
    engine's code runs with your rights.

    The claims about moves are never-loses, takes-wins, blocks, best-value, wins-fastest, beatable,
    same-as=ENGINE, and FILE.py:NAME for your own NAME(board, player, cell). Those about a
    program's rules are refuses-taken, ends-on-time and names-result.

    Several engines are judged side by side, and get a table.

    \b
    Examples:
      ttt verify my_game.py --out proof
      ttt verify my_game.py --claim blocks --claim beatable
      ttt verify --cmd ./my_engine --game 4x4:4
      ttt verify --class download.zip --rubric rubric.toml --out graded

    Exits 0 if proved, 1 if refuted, 2 on bad input and 4 if inconclusive.
    """
    from ttt._formats.rubric import read_rubric

    criteria = read_rubric(rubric) if rubric else ()
    settings = Settings(
        checks=tuple(name.strip().lower() for name in checks.split(",")),
        shard=None if shard is None else parse_shard(shard),
        claims=clean([*(criterion.claim for criterion in criteria), *claims]),
        wants_counts=count or as_json or out is not None,
        **given(flags, Settings._fields),
    )
    settings.check(game or Game())
    with _explaining_the_folder(out, str(engines[0] if engines else None)):
        if len(engines) <= 1 and course is None and not criteria:
            arguments = engine_arguments(engines[0] if engines else None, flags)
            return _verify_one(arguments, game, settings, out, as_json)
        from ttt._cli.grading.grade import grade, grade_alone
        from ttt._cli.grading.messages import Task
        from ttt._cli.grading.names import entries_of_class, folder_names

        entries = {} if course is None else entries_of_class(course, [out, rubric])
        names = folder_names(engines) | entries
        tasks = []
        for number, engine in enumerate([*engines, *entries] or [None], 1):
            arguments = engine_arguments(engine, flags)
            name = names.get(engine or "") or engine or arguments.cmd or "minimax"
            is_folder = engine in names
            tasks.append(Task(number, name, is_folder, arguments, game, settings, None, criteria))
        if len(tasks) == 1 and not entries:
            return grade_alone(tasks[0], out, as_json)
        return grade(tasks, out, as_json)


@contextmanager
def _explaining_the_folder(out: Path | None, name: str) -> Iterator[None]:
    """If the run fails, says what `out` holds: an earlier report must not pass for this run's."""
    if out is None:
        yield
        return
    from ttt._formats.folder import claim_folder
    from ttt._report.folder import last_screenshot, save_refusal

    holds_a_report = "report.html" in claim_folder(out)
    try:
        yield
    except BaseException as error:
        if screenshot := last_screenshot(error):
            save_refusal(out, Unjudged(name, str(error), BadInput.exit_code), screenshot)
            _warn(f"{out / 'screenshot.png'} shows what ttt saw.")
        elif holds_a_report:
            _warn(f"{out} still holds the report of an earlier run, not of this one.")
        raise


def _warn(text: str) -> None:
    click.echo(f"ttt: {one_line(text, 1000)}", err=True)


def _verify_one(
    arguments: EngineArguments,
    game: Game | None,
    settings: Settings,
    out: Path | None,
    as_json: bool,
) -> int:
    from ttt._cli.losses import FirstLoss
    from ttt._cli.progress import showing_progress
    from ttt._cli.verdicts import conclude
    from ttt._report.words import without_folders
    from ttt._run import verify

    name = arguments.cmd or without_folders(str(arguments.engine or "minimax"))
    first_loss = FirstLoss(name, game or Game())
    try:
        with showing_progress(name) as progress:
            result = verify(arguments, game, settings, progress, first_loss.hear)
    except KeyboardInterrupt:
        if loss := first_loss.in_full():
            click.echo(loss, err=as_json)
        raise
    return conclude(result, out, as_json)
