"""`ttt solve`."""

from typing import Any

import click

from ttt._cli.options import game_option, json_option, limit_option, out_folder_option, path_option
from ttt._model.game import Game
from ttt._model.settings import MAX_JOBS


# Unknown options are let through so that a board may start with `-`, an empty cell.
@click.command("solve", context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="[BOARD]", nargs=-1, type=click.UNPROCESSED)
@game_option
@click.option("--each", is_flag=True, help="Give the value of every move.")
@limit_option("--max-seconds", 300.0, "N", "Give up, with exit 4, after this long.")
@limit_option("--max-memory", 2000.0, "MB", "Give up, with exit 4, past this much memory.")
@path_option(
    "--parts",
    "DIR",
    "Split a large draw by its first moves, and keep each part here, to resume from.",
)
@click.option(
    "--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Parts at once.  [default: cores]"
)
@out_folder_option
@json_option
def command(words: tuple[str, ...], game: Game, **flags: Any) -> None:
    """Give the exact value of a position, by default the empty board.

    \b
    Examples:
      ttt solve X../.O./..X --each
      ttt solve --game 4x4:4 --out proof     then: ttt check proof
    """
    from ttt._cli.solving import solve_board

    for word in words:
        if word.startswith("-") and word.strip("XOxo._-/| "):
            raise click.NoSuchOption(word)
    if flags["jobs"] and not flags["parts"]:
        raise click.UsageError("--jobs shares out parts. Add --parts DIR.")
    typed = " ".join(words) if words else "." * game.cells
    solve_board(typed, game, **flags)
