"""`ttt explain`."""

import json
from pathlib import Path
from typing import Any

import click

from ttt._cli.engines import engine_arguments, engine_options
from ttt._cli.options import choice_option, json_option, limit_option, out_folder_option
from ttt._model.errors import BadInput
from ttt._model.game import Game


@click.command("explain", short_help="Say why an engine loses, and search for a fix.")
@click.argument("engine", required=False)
@click.option("--at", "typed_board", metavar="BOARD", help="Speak of this board alone.")
@choice_option(
    "--side",
    of="X|O|both",
    default="both",
    help="The engine's side. With --at, the mark that is to move.  [default: both]",
)
@click.option(
    "--claim",
    "claims",
    multiple=True,
    metavar="CLAIM",
    help="As for ttt verify.  [default: never-loses]",
)
@click.option("--fix", is_flag=True, help="Search for a small edit with which it is proved.")
@limit_option("--max-seconds", 120.0, "N", "Stop the search for a fix after this long.")
@out_folder_option
@json_option
@engine_options
def command(
    engine: str | None,
    typed_board: str | None,
    side: str,
    claims: tuple[str, ...],
    fix: bool,
    max_seconds: float,
    out: Path | None,
    as_json: bool,
    game: Game | None,
    **flags: Any,
) -> int:
    """Verify ENGINE, name what its blunders have in common, and show the smallest one.

    ENGINE is as for ttt verify. Its files are never changed: with --fix --out DIR, the mended copy
    is in DIR/fixed.

    \b
    Examples:
      ttt explain my_engine.py
      ttt explain my_engine.py --at XO./.X./...
      ttt explain my_engine.py --fix --out why

    Exits as ttt verify would. With --at, exits 1 if the move on that board is a blunder.
    """
    from ttt._cli.losses import FirstLoss
    from ttt._cli.progress import showing_progress
    from ttt._cli.verdicts import paint, say_where_saved
    from ttt._explaining.at_board import ask_at_board
    from ttt._explaining.explanation import explain
    from ttt._formats.folder import claim_folder
    from ttt._model.claims import clean
    from ttt._model.settings import Settings
    from ttt._report.explanation.as_json import at_board_object, explanation_object
    from ttt._report.explanation.as_text import at_board_text, explanation_text

    if typed_board is not None and fix:
        raise BadInput("--at speaks of one board, and --fix of the whole engine. Give one of them.")
    arguments = engine_arguments(engine, flags)
    if out:
        claim_folder(out)
    settings = Settings(side, claims=clean(claims), wants_counts=as_json or out is not None)
    first_loss = FirstLoss(str(engine or arguments.cmd or "minimax"), game or Game())
    at = explanation = None
    with showing_progress("explain") as progress:
        if typed_board is not None:
            at = ask_at_board(arguments, game, typed_board, settings, progress)
        if at is None or out:
            settings = settings._replace(side="both") if at else settings
            seconds = max_seconds if fix else None
            explanation = explain(arguments, game, settings, seconds, progress, first_loss.hear)
    if explanation and out:
        from ttt._report.explanation.as_page import supplement_of
        from ttt._report.folder import save

        save(out, explanation.result, supplement_of(explanation, at))
    if at:
        click.echo(json.dumps(at_board_object(at)) if as_json else at_board_text(at))
        exit_code = int(at.choice.is_blunder)
    else:
        assert explanation
        as_object = explanation_object(explanation)
        click.echo(json.dumps(as_object) if as_json else explanation_text(explanation, paint))
        exit_code = explanation.result.exit_code
    if out and not as_json:
        say_where_saved(out)
    return exit_code
