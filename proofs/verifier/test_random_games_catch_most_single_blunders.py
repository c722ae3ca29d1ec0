"""Of the 835 single blunders that make minimax lose, the default games catch 85%, and 1,000 all."""

import random

import pytest

from proofs.mutants import minimax, mutants
from ttt import engine
from ttt._boards import boards_along
from ttt._checks import hunting
from ttt._checks.games import play_games
from ttt._checks.opponent import Punisher

pytestmark = pytest.mark.sampled

EMPTY = "." * 9
PUNISHER = Punisher(engine.CLASSIC)
BLUNDERS = [(side, mutant) for side in "XO" for mutant in mutants(side) if mutant.is_blunder]


def games_of(answer, side, count=None, opponent=PUNISHER):
    return play_games(engine.CLASSIC, side, answer, {}, [EMPTY], 0, count=count, opponent=opponent)


def is_caught(side, mutant, count=None):
    line = games_of(mutant.answer, side, count).finding
    if line:
        boards = boards_along(line.start, line.moves)
        assert (line.kind, mutant.board in boards) == ("loss", True)
        assert engine.winner(boards[-1]) not in (side, None)
    return bool(line)


def met_by_minimax(count=None, opponent=PUNISHER):
    """A mutant plays minimax's games until one gets to its board, and there it is punished."""
    played = {side: games_of(minimax, side, count, opponent).played for side in "XO"}
    met = {
        (side, board)
        for side in "XO"
        for game in played[side]
        for board in boards_along(EMPTY, game.moves)
    }
    return [(side, mutant) for side, mutant in BLUNDERS if (side, mutant.board) in met]


@pytest.mark.parametrize(("count", "share"), [(None, 0.85), (1000, 1)])
def test_the_games_get_to_the_blunders_and_a_sample_is_caught(log, count, share):
    log.method, log.solver = "mutants of minimax", hunting.VERSION
    met = met_by_minimax(count)
    assert len(met) >= share * len(BLUNDERS) == share * 835
    assert all(is_caught(*blunder, count) for blunder in random.Random(0).sample(met, 4))
    log.say(f"{count or 'The default'} games get to {len(met)} blunders. Four were tried: caught.")


def test_fails_with_an_opponent_who_tries_only_two_cells():
    met = met_by_minimax(opponent=lambda board: engine.free_cells(board)[:2])
    assert len(met) < 0.85 * 835
