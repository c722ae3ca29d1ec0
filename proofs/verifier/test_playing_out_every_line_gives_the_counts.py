"""Playing out every line, with no positions merged, gives the walk's counts: 255,168 games."""

from collections import Counter

import pytest

from ttt import engine
from ttt._checks.exhaustive import Walk
from ttt._model.strategy import Answer

PLAYERS = {"minimax": lambda board: [engine.move(board, "")], "anything": engine.free_cells}


def play_out(board, side, moves_of):
    """One outcome for each whole game."""
    if winner := engine.winner(board):
        yield "win" if winner == side else "loss"
    elif "." not in board:
        yield "draw"
    else:
        for cell in (moves_of if engine.to_move(board) == side else engine.free_cells)(board):
            yield from play_out(engine.play(board, cell), side, moves_of)


def walked(side, moves_of):
    walk = Walk(engine.CLASSIC, side).run(lambda asked: (Answer(tuple(moves_of(b))) for b in asked))
    return +Counter(walk.lines._asdict())


@pytest.mark.parametrize(
    ("player", "side", "games"),
    [("minimax", "X", 73), ("minimax", "O", 569), ("anything", "X", 255168)],
)
def test_the_counts_are_equal(player, side, games, log):
    log.method = "every game, one by one"
    played = Counter(play_out("." * 9, side, PLAYERS[player]))
    log.say(f"{player} as {side}: {dict(played)}")
    assert played == walked(side, PLAYERS[player])
    assert played.total() == games


def test_a_walk_that_misses_a_reply_is_caught(monkeypatch):
    monkeypatch.setattr(
        "ttt._checks.packed_rules.Rules._each_bit",
        lambda rules, cells: [b for b in rules.bits[1:] if b & cells],
    )
    assert Counter(play_out("." * 9, "O", PLAYERS["minimax"])) != walked("O", PLAYERS["minimax"])
