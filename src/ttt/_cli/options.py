"""Options that several commands share."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import click

from ttt._model.errors import BadInput
from ttt._model.game import parse_game

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
PATH = click.Path(path_type=Path)


def choice_option(*names: str, of: str, help: str, **more: Any) -> Decorator:
    """It takes one of the words in `of`, such as `X|O`, in any letter case."""
    in_any_case = click.Choice(of.split("|"), case_sensitive=False)
    return click.option(*names, type=in_any_case, metavar=of, help=help, **more)


def path_option(flag: str, metavar: str, help: str, required: bool = False) -> Decorator:
    return click.option(flag, type=PATH, metavar=metavar, help=help, required=required)


def _above_zero(_context: click.Context, option: click.Parameter, limit: float) -> float:
    if not limit > 0:  # click's own range lets NaN through
        raise BadInput(f"{option.opts[0]} cannot be {limit:g}. Use a number above 0.")
    return limit


def limit_option(flag: str, default: float, metavar: str, help: str) -> Decorator:
    return click.option(
        flag, default=default, callback=_above_zero, metavar=metavar, show_default=True, help=help
    )


def given(flags: Mapping[str, Any], fields: Iterable[str]) -> dict[str, Any]:
    """The flags that are named after those fields of a record, and that have a value."""
    return {name: flags[name] for name in fields if flags.get(name) is not None}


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
out_folder_option = path_option("--out", "DIR", "Save the proof in this folder.")
