"""Results for the pages to show, each worked out once."""

import random
from functools import cache

from tests.support import ENGINES
from ttt._model.arguments import EngineArguments
from ttt._model.game import parse_game
from ttt._report.class_folder import put_aside, save_class
from ttt._verifying.run import verify
from ttt._verifying.settings import Settings

GREEDY = str(ENGINES / "greedy.py")
MARKUP = "</script><img src=x onerror=alert(1)><!--\"'&amp;"


@cache
def result_of(engine, game="3x3:3", **settings):
    return verify(
        EngineArguments(engine),
        parse_game(game),
        Settings(**{"checks": ("exhaustive",)} | settings),
    )


def save_as_class(folder, results, left_out=()):
    aside = [folder.with_name(f"aside-{number}") for number in range(len(results))]
    for place, result in zip(aside, results, strict=True):
        put_aside(place, result)
    save_class(folder, results, aside, left_out)


def with_markup():
    """An engine that crashes after one move, with markup in its name and in its error."""

    def move(board, player):
        if "X" in board:
            raise ValueError(MARKUP)
        return 0

    result = result_of(move)
    return result._replace(label=result.label._replace(name=MARKUP, reading=MARKUP))


def moody():
    """On a row of three it takes the lowest free cell, mostly; else the highest, or it crashes."""

    def move(board, player):
        mood = random.randrange(10)
        if mood == 9 and board == ".X.":
            raise ValueError("not today")
        return board.index(".") if mood < 8 else board.rindex(".")

    return result_of(move, "3x1:2")
