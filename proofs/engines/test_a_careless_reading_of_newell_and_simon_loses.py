"""Newell and Simon's rules can lose as O, under a careless reading of "block the fork"."""

import pytest

from proofs.theory.play import moves_in
from proofs.theory.prover import Prover
from proofs.theory.rule_list import (
    MAKE_ANY_THREAT,
    TAKE_A_FORK_CELL,
    loss_by_the_list,
    with_rule_list,
)
from ttt import engine
from ttt._boards import boards_along

READINGS = {"take a fork cell": TAKE_A_FORK_CELL, "make any threat": MAKE_ANY_THREAT}


def losing_line(log, name, question, rules):
    model = Prover(log, "rules as constraints").find(name, question, loss_by_the_list(rules, "O"))
    assert model is not None
    return moves_in(rules.game, model)


def is_a_real_loss(moves):
    *before, last = boards_along("." * 9, moves)
    legal = len(set(moves)) == len(moves) and not any(map(engine.is_over, before))
    return legal and engine.winner(last) == "X"


@pytest.mark.parametrize("reading", READINGS)
def test_loses(log, reading):
    question = f'If "block the fork" means "{reading}", can O keep to the list and lose?'
    rules = with_rule_list(READINGS[reading])
    moves = losing_line(log, reading.replace(" ", "-"), question, rules)
    assert is_a_real_loss(moves)
    log.say(f"Witness: the moves {moves}, which ttt.engine's rules replay as a win for X.")


def test_fails_if_any_two_marks_make_a_streak(log):
    rules = with_rule_list(TAKE_A_FORK_CELL).broken("(has-diagonal marks)", "(several marks)")
    question = "Broken rule: if any two marks make a streak, can O keep to the list and lose?"
    moves = losing_line(log, "broken-two-marks", question, rules)
    assert not is_a_real_loss(moves)
    log.say(f"The replay rejects the moves {moves}.")
