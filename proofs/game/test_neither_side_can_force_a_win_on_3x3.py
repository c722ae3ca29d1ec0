"""On 3x3 neither side can force a win."""

import pytest

from proofs.theory.forcing import forcing, wins_from
from proofs.theory.prover import Prover
from proofs.theory.rules import CLASSIC, PLAY_ON_AFTER_A_WIN


def can_force(log, name, question, rules, side, board="........."):
    script = forcing(rules, side, plies=9) + f"(assert {wins_from(board)})"
    return Prover(log, "some move, every reply").find(name, question, script) is not None


@pytest.mark.parametrize("side", "XO")
def test_no_forced_win(log, side):
    assert not can_force(log, f"{side}-wins", f"Can {side} force a win on 3x3?", CLASSIC, side)


@pytest.mark.parametrize(("side", "board"), [("X", "XO......."), ("O", ".X..O..X.")])
def test_witness_a_blunder_can_be_punished(log, side, board):
    question = f"Witness: can {side} force a win from {board}?"
    assert can_force(log, f"{side}-wins-after-a-blunder", question, CLASSIC, side, board)


def test_fails_if_play_goes_on_after_a_win(log):
    question = "Broken rule: if play goes on after a win, can X force a streak?"
    assert can_force(log, "broken-play-on", question, PLAY_ON_AFTER_A_WIN, "X")
