"""`ttt learn`."""

import json
from pathlib import Path

import click

from ttt._cli.options import game_option, json_option, path_option
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game

MAX_ROUNDS = 5000


@click.command("learn", short_help="Train an engine on random games, and teach it not to lose.")
@path_option("--out", "FILE", "Save the learner here.", required=True)
@click.option("--games", default=10_000, metavar="N", show_default=True, help="Games to train on.")
@click.option("--seed", default=0, metavar="N", show_default=True, help="For the random games.")
@click.option("--until-proved", is_flag=True, help="Strike out losing moves until it never loses.")
@click.option(
    "--max-rounds",
    type=click.IntRange(0),
    metavar="N",
    help=f"Give up teaching a side after this many.  [default: {MAX_ROUNDS}]",
)
@game_option
@json_option
def command(
    out: Path,
    games: int,
    seed: int,
    until_proved: bool,
    max_rounds: int | None,
    game: Game,
    as_json: bool,
) -> int:
    """Train an engine on the games that random play wins, measure it exactly, and verify it.

    FILE then serves as an ENGINE in every other command.

    \b
    Examples:
      ttt learn --out learner.json
      ttt learn --out learner.json --until-proved

    Exits 0 even if the learner is refuted, but 4 if --until-proved gives up.
    """
    from ttt._cli.progress import showing_progress
    from ttt._cli.verdicts import paint
    from ttt._learning.course import run_course
    from ttt._report.learning import as_object, as_text

    if max_rounds is not None and not until_proved:
        raise BadInput("--max-rounds limits the teaching. Add --until-proved, or leave it out.")
    if max_rounds is None and until_proved:
        max_rounds = MAX_ROUNDS
    with showing_progress("learn") as progress:
        course = run_course(out, game, games, seed, max_rounds, progress)
    click.echo(json.dumps(as_object(course)) if as_json else as_text(course, paint))
    if until_proved and course.result.verdict != "proved":
        raise GaveUp(f"The learner is not proved. What it learned is kept in {out}.")
    return 0
