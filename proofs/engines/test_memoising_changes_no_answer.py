"""Memoising changes no answer: minimax gives the same score and move with and without its cache."""

import pytest

from ttt import engine
from ttt._boards import legal_boards

PLAIN_SCORE = engine.score.__wrapped__


@pytest.fixture(scope="module")
def open_boards():
    return [board for board in legal_boards(engine.CLASSIC) if not engine.is_over(board)]


def answers(log, score, boards):
    """`score` calls itself through the module, so the patch holds at every depth."""
    log.method, log.solver = "every open position", "none"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "score", score)
        return [(score(board), engine.move(board, engine.to_move(board))) for board in boards]


def test_same_answers(log, open_boards):
    engine.score.cache_clear()
    cached = answers(log, engine.score, open_boards)
    used = engine.score.cache_info()
    plain = answers(log, PLAIN_SCORE, open_boards)
    assert len(plain) == 4520
    assert cached == plain
    log.say("Score and move are the same on all 4,520 open positions.")

    assert used.hits > 0
    assert engine.score.cache_info() == used
    log.say(f"Witness: one run hit the cache {used.hits:,} times, and the other never touched it.")


def test_fails_if_the_cache_ignores_the_noughts(log, open_boards):
    seen = {}

    def badly_cached(board, game=engine.CLASSIC):
        key = board.replace("O", ".")
        if key not in seen:
            seen[key] = PLAIN_SCORE(board, game)
        return seen[key]

    late_boards = open_boards[-500:]
    assert answers(log, badly_cached, late_boards) != answers(log, PLAIN_SCORE, late_boards)
    log.say("Broken rule: a cache keyed on X's marks alone gives different answers.")
