"""Helpers for tests that need only the reading of a file, and no whole verification."""

from tests.support import need_program
from ttt import engine
from ttt._subjects.functions.loading.source import from_source
from ttt._model.arguments import Calling, EngineArguments
from ttt._model.game import Game

# Each side has one that needs a win, one that needs a block, and an opening.
BOARDS = {
    "X": [".........", "X...O....", "XX.OO....", "X..OO...X"],
    "O": ["X........", "X...O...X", "XX..O....", "XX.OO...X"],
}


def loaded(path, name=None, game=None, seed=0, calling=None, **how):
    if str(path).endswith("js"):
        need_program("node")
    arguments = EngineArguments(str(path), calling=Calling(**(calling or {})), **how)
    return from_source(arguments, game or Game(), seed, str(path), name, is_file=True)


def assert_plays_like_minimax(found):
    with found.pool(seed=0) as pool:
        for side, boards in BOARDS.items():
            played = [answer.cells for answer in pool.answers(side, boards)]
            assert played == [(engine.move(board, side),) for board in boards]
