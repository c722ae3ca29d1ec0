"""Options that several commands share."""

from pathlib import Path

import click

from ttt._model.errors import BadInput
from ttt._model.game import parse_game

game_option = click.option(
    "--game",
    default="3x3:3",
    metavar="WxH:K",
    show_default=True,
    callback=lambda _context, _option, text: parse_game(text),
    help="W wide, H high, K in a row wins.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object and nothing else."
)
out_folder_option = click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="Save the proof in this folder."
)


def above_zero(_context: click.Context, option: click.Parameter, limit: float) -> float:
    if not limit > 0:  # click's own range lets NaN through
        raise BadInput(f"{option.opts[0]} cannot be {limit:g}. Use a number above 0.")
    return limit
