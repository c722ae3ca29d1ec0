"""A certificate's value is minimax's, on every board of 3x3 and on samples of 4x3:3 and 4x4:4."""

import random

import pytest

from tests.certificates import checked, text_for
from tests.plain_search import minimax_value
from ttt import certificate, engine
from ttt._boards import legal_boards
from ttt._model.game import Game


def sample(game, count):
    """Boards from random play, with up to eight free cells, or where the game ended sooner."""
    chance = random.Random(0)
    for _ in range(count):
        board, free = "." * game.cells, chance.randint(4, 8)
        while board.count(".") > free and not engine.is_over(board, game):
            board = engine.play(board, chance.choice(engine.free_cells(board)))
        yield board


@pytest.mark.parametrize("game", [Game(), Game(4, 3, 3), Game(4, 4, 4)], ids=str)
def test_the_value_is_minimaxs(log, game):
    log.method = "certificate"
    boards = list(legal_boards(game) if game == Game() else sample(game, 60))
    values = [checked(text_for(game, board)).value for board in boards]
    assert values == [minimax_value(board, game) for board in boards]
    assert set(values) == {"win", "draw", "loss"}
    log.say(f"{game}: {len(boards):,} boards, among them wins, draws and losses.")


@pytest.mark.parametrize("board", [".........", "XO.......", "XO..X...."])
def test_fails_for_any_other_value(board):
    proof = checked(text_for(Game(), board))
    for value in {"win", "draw", "loss"} - {proof.value}:
        with pytest.raises(certificate.Rejected):
            certificate.check(proof._replace(value=value))
