"""minimax never loses a random game.

Hypothesis draws the opponent's moves. That is a sample: it could refute the claim, not prove it.
"""

import hypothesis
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ttt import engine

pytestmark = pytest.mark.sampled


def play_one_game(move, side, data):
    """The winner, or None for a draw."""
    board = "." * 9
    while not engine.is_over(board):
        free = engine.free_cells(board)
        if engine.to_move(board) == side:
            cell = move(board, side)
            assert cell in free, f"an illegal move on {board}"
        else:
            cell = data.draw(st.sampled_from(free))
        board = engine.play(board, cell)
    return engine.winner(board)


def winners_of_random_games(move, side):
    winners = []

    @settings(max_examples=200)
    @given(st.data())
    def never_loses(data):
        winners.append(play_one_game(move, side, data))
        assert winners[-1] in (side, None), "it lost"

    never_loses()
    return winners


@pytest.mark.parametrize("side", "XO")
def test_no_game_is_lost(log, side):
    log.method, log.solver = "random games", f"Hypothesis {hypothesis.__version__}"
    winners = winners_of_random_games(engine.move, side)
    assert set(winners) == {side, None}
    log.say(f"Witness: of {len(winners)} games as {side}, it won {winners.count(side)}.")


def test_fails_for_an_engine_that_takes_the_first_free_cell():
    with pytest.raises(AssertionError, match="it lost"):
        winners_of_random_games(lambda board, player: board.index("."), "O")
