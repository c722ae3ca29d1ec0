"""`ttt play`."""

from pathlib import Path
from typing import Any

import click

from ttt._cli.engines import engine_arguments, engine_options
from ttt._cli.options import choice_option, path_option
from ttt._model.game import Game


@click.command("play", short_help="Play an engine, in the terminal or in a browser.")
@click.argument("engine", required=False)
@choice_option("--as", "you", of="X|O", help="Your side. X starts.  [default: X]")
@click.option("--web", is_flag=True, help="Record the engine, and play it on a page.")
@path_option("--out", "FILE", "Write that page here, and do not open it.")
@engine_options
def command(
    engine: str | None,
    you: str | None,
    web: bool,
    out: Path | None,
    game: Game | None,
    **flags: Any,
) -> int:
    """Play against ENGINE, and see what each of its choices was worth.

    ENGINE is as for ttt verify. The default is minimax, or search on more than 12 cells.
    The page is one file that needs no server, and holds games of up to 12 cells.

    \b
    Examples:
      ttt play --web
      ttt play my_engine.py --web --out game.html
      ttt play --game 15x15:5 --as O

    In the terminal, exits 1 if the engine crashes or plays an illegal move.
    """
    from ttt._cli.playing.launch import play_in_terminal, play_on_page

    arguments = engine_arguments(engine, flags)
    if web or out:
        return play_on_page(arguments, game, you, out)
    return play_in_terminal(arguments, game, you)
