"""Newell and Simon's rules never lose, under the safe reading of "block the fork"."""

import pytest

from proofs.theory.play import any_play, moves_in
from proofs.theory.prover import Prover
from proofs.theory.rule_list import SAFE, loss_by_the_list, play_by_the_list, with_rule_list
from ttt import engine
from ttt._boards import boards_along

METHOD = "rules as constraints"
RULES = with_rule_list(SAFE)


@pytest.mark.parametrize("side", "XO")
def test_never_loses(log, side):
    question = f"Can {side} keep to the rule list and lose?"
    script = loss_by_the_list(RULES, side)
    assert Prover(log, METHOD).find(f"{side}-loses", question, script) is None


@pytest.mark.parametrize(("side", "me_and_you"), [("X", "x o"), ("O", "o x")])
def test_always_offers_a_move_and_only_free_cells(log, side, me_and_you):
    # A list with no legal move to offer would stop the game, and so never lose.
    question = f"Is there an open position where the list offers {side} no cell, or a taken one?"
    offer = f"(allowed {me_and_you})"
    stuck = f"(or (= {offer} none) (not (holds (free x o) {offer})))"
    script = any_play(RULES) + f"(assert (not (over x o)))\n(assert {stuck})"
    assert Prover(log, METHOD).find(f"{side}-is-stuck", question, script) is None


@pytest.mark.parametrize("side", "XO")
def test_witness_a_game_by_the_list_can_be_played_to_a_draw(log, side):
    question = f"Witness: can {side} keep to the list all the way to a draw?"
    draw = "(assert (and (over x o) (not (has-streak x)) (not (has-streak o))))"
    script = play_by_the_list(RULES, side) + draw
    moves = moves_in(RULES.game, Prover(log, METHOD).find(f"{side}-draws", question, script))
    assert len(moves) == 9
    assert engine.winner(boards_along("." * 9, moves)[-1]) is None
    log.say(f"The moves are {moves}.")


@pytest.mark.parametrize("side", "XO")
def test_fails_without_the_rule_to_block(log, side):
    rules = RULES.broken("(else (wins you me)", "(else none")
    question = f"Broken rule: without the rule to block, can {side} keep to the list and lose?"
    script = loss_by_the_list(rules, side)
    assert Prover(log, METHOD).find(f"broken-{side}-never-blocks", question, script) is not None
