"""`ttt replay`."""

from typing import Any

import click

from ttt._cli.engines import engine_arguments, engine_options
from ttt._cli.options import choice_option
from ttt._model.game import Game


@click.command("replay", short_help="Play a line again on the engine itself.")
@click.argument("engine", required=False)
@click.option("--moves", required=True, metavar="CELLS", help="Both players' moves, such as 0,4,8.")
@choice_option(
    "--side", of="X|O", help="The engine's side.  [default: whoever loses, or is to move]"
)
@click.option("--start", metavar="BOARD", help="The board that the moves begin from.")
@click.option(
    "--draws", default="", metavar="DRAWS", help="Random draws, as a refutation prints them."
)
@click.option("--seed", default=0, metavar="N", help="Python's hash seed.")
@click.option("--claim", metavar="CLAIM", help="Also hold each of the engine's moves to this.")
@engine_options
def command(engine: str | None, game: Game | None, **flags: Any) -> int:
    """Ask ENGINE again for each of its moves in a line, and draw what happens.

    \b
    Example:
      ttt replay first-free --side O --moves 0,1,3,2,6

    Exits 1 if the engine loses, crashes, plays an illegal move or breaks the claim.
    """
    from ttt._cli.replays import Line, replay_line

    line = Line._make(flags[name] for name in Line._fields)
    return replay_line(engine_arguments(engine, flags), game, line)
