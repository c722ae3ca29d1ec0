"""Helpers for tests that need only the call that ttt chooses, and no whole verification."""

import re

from tests.support import need_program, quick
from ttt import engine
from ttt._model.arguments import Calling, EngineArguments
from ttt._processes.shell import split_command
from ttt._subjects.functions.loading.load import load

# Each side has one that needs a win, one that needs a block, and an opening.
BOARDS = {
    "X": [".........", "X...O....", "XX.OO....", "X..OO...X"],
    "O": ["X........", "X...O...X", "XX..O....", "XX.OO...X"],
}


def loaded(path, name=None, game=None, calling=None, **how):
    if str(path).endswith("js"):
        need_program("node")
    target = f"{path}:{name}" if name else str(path)
    return load(EngineArguments(target, calling=Calling(**(calling or {})), **how), game)


def by_position(engine, side="O", **how):
    """The walk of one side, without the pass over every game."""
    if re.search(r"js(:|$)", str(engine)):
        need_program("node")
    return quick(engine, side, scope="positions", **how)


def flags_of(found):
    """The calling flags that the guess came to, by name."""
    _ttt, _verify, target, *flags = split_command(found.command)
    pairs = [flag.removeprefix("--").split("=", 1) for flag in flags]
    settings = [value for name, value in pairs if name == "set"]
    return {**dict(pairs), "set": settings, "function": target.rpartition(":")[2]}


def obstacles_of(result, side="O"):
    return [type(obstacle).__name__ for obstacle in result.sides[side].obstacles]


def assert_plays_like_minimax(found):
    with found.pool(seed=0) as pool:
        for side, boards in BOARDS.items():
            played = [answer.cells for answer in pool.answers(side, boards)]
            assert played == [(engine.move(board, side),) for board in boards]
