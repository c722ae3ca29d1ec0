"""Results for the pages to show, each worked out once."""

import io
import random
from functools import cache

from PIL import Image

from tests.in_memory import MemoryPlayer, first_free, perfect
from tests.support import ENGINES, SAMPLES
from ttt import engine
from ttt._formats.result.reading import parse_result, read_saved
from ttt._model.arguments import EngineArguments
from ttt._model.game import Game, parse_game
from ttt._model.obstacle_kinds import CutShort
from ttt._model.results import CHECKS, Check, EngineLabel, MenuChoice, Side, Step
from ttt._model.settings import Settings
from ttt._model.subject import Subject
from ttt._processes.watch import Watch
from ttt._report.class_folder import put_aside, save_class
from ttt._report.scores import Graded
from ttt._run import verify
from ttt._verifying.run import verify_subject

GREEDY = str(ENGINES / "greedy.py")
MARKUP = "</script><img src=x onerror=alert(1)><!--\"'&amp;"


@cache
def result_of(target, game="3x3:3", **settings):
    return verify(
        EngineArguments(target),
        parse_game(game),
        Settings(**{"checks": ("exhaustive",), "scope": "positions"} | settings),
    )


def played_in_memory(reply, side, checks=("exhaustive",)):
    subject = Subject(EngineLabel("program"), Game(), [MemoryPlayer(reply, side)])
    return verify_subject(subject, Settings(checks=checks), Watch(lambda _: None, 2000))


def recalls_the_opening(board, memory, roll):
    """Late in a game it goes by the person's first move, which the board no longer shows."""
    persons = "XO".replace(engine.to_move(board), "")
    if board.count(persons) == 1:
        memory["opening"] = board.index(persons)
    return board.rindex(".") if board.count(".") < 6 and memory["opening"] % 2 else board.index(".")


@cache
def not_repeated():
    """It loses in a copy, and never in real play."""
    return played_in_memory(
        lambda board, memory, roll: (perfect if memory["real"] else first_free)(board), "X"
    )


def save_as_class(folder, results, unfinished=()):
    aside = [folder.with_name(f"aside-{number}") for number in range(len(results))]
    for place, result in zip(aside, results, strict=True):
        put_aside(place, Graded(result), result.engine)
    save_class(folder, [*map(Graded, results)], aside, unfinished)


@cache
def with_markup():
    """An engine that crashes after one move, with markup in its name and in its error."""

    def move(board, player):
        if "X" in board:
            raise ValueError(MARKUP)
        return 0

    result = result_of(move)
    return result._replace(label=result.label._replace(name=MARKUP, reading=MARKUP))


@cache
def moody():
    """On a row of three it takes the lowest free cell, mostly; else the highest, or it crashes."""

    def move(board, player):
        mood = random.randrange(10)
        if mood == 9 and board == ".X.":
            raise ValueError("not today")
        return board.index(".") if mood < 8 else board.rindex(".")

    return result_of(move, "3x1:2")


@cache
def crashing():
    return result_of(lambda board, player: 1 / 0)


@cache
def bad_from_a_set_up_position():
    """It never loses from the empty board, which does not lead it to XOX......"""

    def move(board, player):
        return 3 if board == "XOX......" else engine.move(board, player)

    return result_of(move, side="O", start="any")


def hung():
    stop = CutShort("The engine gave no answer within 1 s.", "X...O...X")
    checks = dict.fromkeys(CHECKS, Check("inconclusive", "cut short"))
    side = Side("inconclusive", 10, None, checks, obstacles=(stop,))
    return result_of(GREEDY)._replace(sides={"O": side})


def typed_steps():
    return (
        Step("", "Level?\r\n"),
        Step("easy", "Press Enter"),
        Step("", ". . .\n. . .\n. . .\nYour move:"),
        Step("a1", f"X . .\n. O .\n. . .\n\x1b[2J{MARKUP}"),
    )


def clicked_steps():
    picture = io.BytesIO()
    Image.new("RGB", (640, 480), "teal").save(picture, "PNG")
    return tuple(Step(action, picture=picture.getvalue()) for action in ("", "Easy", "top left"))


def with_levels(steps):
    """A program that moves second. It is greedy.py when easy, and minimax when hard."""
    greedy = result_of(GREEDY)
    easy = greedy.sides["O"]._replace(through="program")
    easy = easy._replace(counterexample=easy.counterexample._replace(transcript=steps))
    hard = result_of("minimax").sides["O"]._replace(through="program")
    label = greedy.label._replace(
        name="game.c", arguments=("game.c",), python="'game.c'", reading="keys a1 to c3", call=""
    )
    settings = (MenuChoice(("1", "hard"), {"O": hard}), MenuChoice(("1", "easy"), {"O": easy}))
    menus = tuple(choice.menu for choice in settings)
    return greedy._replace(label=label, sides={"O": easy}, settings=settings, menus=menus)


def stored(name):
    return parse_result(read_saved(SAMPLES / name), name)
