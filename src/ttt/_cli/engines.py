"""The options of every command that takes an ENGINE."""

from collections.abc import Callable
from typing import Any

import click

from ttt._cli.options import given
from ttt._model.arguments import Calling, EngineArguments, parse_options
from ttt._model.game import parse_game

_OPTIONS = (
    click.option(
        "--game",
        metavar="WxH:K",
        callback=lambda _c, _o, text: None if text is None else parse_game(text),
        help="W wide, H high, K in a row wins.  [default: 3x3:3]",
    ),
    click.option("--cmd", metavar="COMMAND", help="A program that speaks the line protocol."),
    click.option("--program", is_flag=True, help="Play the whole program, as a person would."),
    click.option("--function", is_flag=True, help="Call a function, and never start the program."),
    click.option(
        "--menu",
        multiple=True,
        metavar="TEXT",
        help="What to type or click before the game. Repeat it for each answer.",
    ),
    click.option(
        "--level",
        default="all",
        metavar="all|best|NAME",
        help="Whether the worst level decides, the best, or the one of that name.  [default: all]",
    ),
    click.option("--allow-network", is_flag=True, help="Let a page load from other hosts."),
    click.option(
        "--option", multiple=True, metavar="KEY=VALUE", help="A keyword argument for the engine."
    ),
    click.option("--timeout", type=float, metavar="SECONDS", help="For each move.  [default: 60]"),
    click.option(
        "--max-reruns",
        type=click.IntRange(1),
        metavar="N",
        help="Of a random engine on one board.  [default: as many as fit in --timeout]",
    ),
    click.option(
        "--board",
        metavar="SHAPE",
        help="How to call it: flat, rows, string, keypad, dict, numpy...",
    ),
    click.option("--empty", metavar="VALUE", help="An empty cell, such as ' ', null, 0 or index."),
    click.option("--marks", metavar="A,B", help="The two marks, such as X,O or 1,-1."),
    click.option("--plays", metavar="MARK|both", help="The mark that it always plays."),
    click.option("--args", metavar="LIST", help="Its arguments, such as board,me,9,-inf,inf."),
    click.option(
        "--set",
        multiple=True,
        metavar="NAME=VALUE",
        help="A global to set before each call, such as grid=board.",
    ),
    click.option(
        "--answer",
        metavar="FORM[@PLACE]",
        help="Its answer, such as cell1, row-col or cell@return:index.",
    ),
)


def engine_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command takes `game`, and the rest as `**flags` for `engine_arguments`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def engine_arguments(engine: str | None, flags: dict[str, Any]) -> EngineArguments:
    arguments = EngineArguments(
        engine,
        options=parse_options(flags["option"]),
        calling=Calling(**given(flags, Calling._fields)),
        **given(flags, EngineArguments._fields),
    )
    arguments.check()
    return arguments
