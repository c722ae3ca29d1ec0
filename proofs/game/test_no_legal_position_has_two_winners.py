"""No legal 3x3 position has two winners."""

import pytest

from proofs.theory.play import any_play, board_in, moves_in
from proofs.theory.prover import Prover
from proofs.theory.rules import CLASSIC, PLAY_ON_AFTER_A_WIN
from ttt import engine

BOTH_WIN = "(and (has-streak x) (has-streak o))"


def reach(log, name, question, rules, goal):
    script = any_play(rules) + f"(assert {goal})"
    model = Prover(log, "every sequence of moves").find(name, question, script)
    if model is None:
        return None
    log.say(f"The moves {moves_in(rules.game, model)} reach {board_in(rules.game, model)}.")
    return board_in(rules.game, model)


def test_never_two_winners(log):
    assert (
        reach(log, "two-winners", "Can play give both sides a streak?", CLASSIC, BOTH_WIN) is None
    )


@pytest.mark.parametrize("side", "XO")
def test_witness_either_side_can_win(log, side):
    question = f"Witness: can play give {side} a streak?"
    board = reach(log, f"{side}-has-a-streak", question, CLASSIC, f"(has-streak {side.lower()})")
    assert engine.winner(board) == side


def test_fails_if_play_goes_on_after_a_win(log):
    question = "Broken rule: if play goes on after a win, can both sides have a streak?"
    assert reach(log, "broken-play-on", question, PLAY_ON_AFTER_A_WIN, BOTH_WIN) is not None
