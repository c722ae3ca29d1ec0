"""The solver gives minimax's value, and a move that keeps it, on every board of 3x3 and 4x3:3."""

import pytest

from tests.plain_search import minimax_value
from ttt import engine
from ttt._boards import legal_boards
from ttt._model.game import Game
from ttt._players.solver import Budget, Prover, position_of, prover, solve


def claim(game):
    boards = 0
    for board in legal_boards(game):
        found = solve(position_of(board, game), Prover(Budget()))
        assert found.value == minimax_value(board, game), board
        if found.best is not None:
            reply = minimax_value(engine.play(board, found.best), game)
            assert board[found.best] == "."
            assert prover.OPPOSITE[reply] == found.value, board
        boards += 1
    return boards


@pytest.mark.parametrize(
    ("game", "boards"),
    [(Game(3, 3, 3), 5_478), pytest.param(Game(4, 3, 3), 111_973, marks=pytest.mark.full)],
    ids=str,
)
def test_solve_agrees_with_minimax(log, game, boards):
    log.method = "exhaustive"
    assert claim(game) == boards
    log.say(f"{game}: all {boards:,} boards agree.")


def test_a_solver_that_tries_one_move_is_caught(monkeypatch):
    monkeypatch.setattr(prover, "undominated", lambda _, cells: iter(cells[-1:]))
    with pytest.raises(AssertionError):
        claim(Game(3, 3, 3))
