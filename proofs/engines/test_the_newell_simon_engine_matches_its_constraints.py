"""The `newell-simon` engine and the constraints allow the same moves on every open position."""

import pytest

from proofs.theory.prover import Prover
from proofs.theory.rule_list import SAFE, TAKE_A_FORK_CELL, with_rule_list
from proofs.theory.rules import CLASSIC, board_from, cells_in, join, literal, marks_on
from ttt import engine
from ttt._boards import legal_boards
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._players import newell_simon

GAME = CLASSIC.game
METHOD = "code against constraints"


@pytest.fixture(scope="module")
def answers():
    boards = [board for board in legal_boards(GAME) if not engine.is_over(board)]
    assert len(boards) == 4520
    return {board: newell_simon.move(board, engine.to_move(board), GAME) for board in boards}


def compare(log, name, question, reading, answers, side, goal):
    """An open board with `side` to move on which the goal holds, or None."""
    rows = [
        "(and (= x {}) (= o {}) (= code {}))".format(*marks_on(board), literal(GAME, cells))
        for board, cells in answers.items()
        if engine.to_move(board) == side
    ]
    any_row = join("or", rows, "\n  ")
    script = with_rule_list(reading).text + (
        f"; Every open position with {side} to move, and the cells that the engine's code offers.\n"
        "(declare-const x Cells) (declare-const o Cells) (declare-const code Cells)\n"
        f"(assert {any_row})\n(declare-const constraints Cells)\n"
        f"(assert (= constraints (allowed {'x o' if side == 'X' else 'o x'})))\n(assert {goal})"
    )
    model = Prover(log, METHOD).find(name, question, script)
    if model is None:
        return None
    board = board_from(GAME, model["x"], model["o"])
    allowed = cells_in(GAME, model["constraints"])
    log.say(f"On {board} the code allows {sorted(answers[board])} and the constraints {allowed}.")
    return board


@pytest.mark.parametrize("side", "XO")
def test_same_moves(log, answers, side):
    question = f"Do the code and the constraints differ on any open position with {side} to move?"
    differ = "(distinct code constraints)"
    assert compare(log, f"{side}-differs", question, SAFE, answers, side, differ) is None


def test_witness_they_agree_on_a_choice_of_moves(log, answers):
    question = "Witness: is there a position on which both allow the same several moves?"
    agree = "(and (= code constraints) (several code))"
    assert len(answers[compare(log, "same-choice", question, SAFE, answers, "O", agree)]) > 1


def test_fails_under_a_careless_reading(log, answers):
    question = 'Broken rule: if "block the fork" means "take a fork cell", do the two differ?'
    differ = "(distinct code constraints)"
    assert compare(log, "broken-reading", question, TAKE_A_FORK_CELL, answers, "O", differ)


def test_the_engine_refuses_a_game_that_the_constraints_do_not_cover(log):
    log.method = METHOD
    with pytest.raises(BadInput, match="3x3:3 only"):
        newell_simon.move("." * 12, "X", Game(4, 3, 3))
    log.say("The engine refuses 4x3:3.")
