"""In any finite game, an engine that always takes a move of best value never loses unless it must.

No enumeration can show this, since the positions are left abstract. The proof is by induction on
the height of a position: the most moves that can still be made from it. Z3 proves the step, that
the claim holds of a position if it holds of all lower ones. A finished position needs no case of
its own, because the step covers it.
"""

import pytest

from proofs.theory.prover import Prover

GAME = """
; A game for two. Payoffs and values are the engine's: below 0 is a loss.
(declare-sort Position 0)
(declare-fun over (Position) Bool)
(declare-fun payoff (Position) Int)
(declare-fun engines-turn (Position) Bool)
(declare-fun move (Position Position) Bool)
(declare-fun height (Position) Int)
(assert (forall ((p Position)) (>= (height p) 0)))
(assert (forall ((p Position) (q Position)) (=> (move p q) (< (height q) (height p)))))

; The minimax value: that of the move which is best for the player who makes it.
(declare-fun value (Position) Int)
(declare-fun best (Position) Position)
(assert (forall ((p Position))
  (ite (over p) (= (value p) (payoff p)) (and (move p (best p)) (= (value p) (value (best p)))))))
(assert (forall ((p Position) (q Position)) (=> (and (not (over p)) (move p q))
  (ite (engines-turn p) (<= (value q) (value p)) (>= (value q) (value p))))))

; The engine may have several moves. It can lose if some line that it allows ends in a loss.
(declare-fun plays (Position Position) Bool)
(declare-fun can-lose (Position) Bool)
(assert (forall ((p Position)) (= (can-lose p) (ite (over p) (< (payoff p) 0)
  (exists ((q Position)) (and (ite (engines-turn p) (plays p q) (move p q)) (can-lose q)))))))

; The premise: it always has a move, and each of its moves is legal and of best value.
(declare-fun some-move (Position) Position)
(assert (forall ((p Position)) (=> (and (not (over p)) (engines-turn p)) (plays p (some-move p)))))
(assert (forall ((p Position) (q Position)) (=> (plays p q) (move p q))))
(assert (forall ((p Position) (q Position) (other Position))
  (=> (and (plays p q) (move p other)) (>= (value q) (value other)))))

(define-fun claim ((p Position)) Bool (=> (>= (value p) 0) (not (can-lose p))))

; The step of the induction: the claim holds of every position that is lower than `here`.
(declare-const here Position)
(assert (forall ((p Position)) (=> (< (height p) (height here)) (claim p))))
"""
CLAIM_FAILS_HERE = "(assert (not (claim here)))"
# Only for the questions that seek an example, which Z3 cannot find among games of every size.
SMALL_GAME = GAME.replace("(declare-sort Position 0)", "(define-sort Position () (_ BitVec 2))")


def is_possible(log, name, question, script):
    return Prover(log, "induction on any game").is_satisfiable(name, question, script, "ALL")


def test_the_step_of_the_induction(log):
    question = "Can the claim hold of all lower positions, and fail of this one?"
    assert not is_possible(log, "step", question, GAME + CLAIM_FAILS_HERE)


def test_witness_there_is_such_a_game_with_a_losing_move_to_avoid(log):
    question = "Witness: is there such a game, where the engine can hold but could also blunder?"
    can_hold = "(assert (and (engines-turn here) (not (over here)) (>= (value here) 0)))\n"
    can_blunder = "(assert (exists ((q Position)) (and (move here q) (can-lose q))))"
    script = SMALL_GAME + can_hold + can_blunder
    assert is_possible(log, "witness", question, script)


@pytest.mark.parametrize(
    ("name", "premise"),
    [
        ("any-move-will-do", "(>= (value q) (value other))"),
        ("play-may-never-end", "(< (height q) (height p))"),
    ],
)
def test_fails_without_a_premise(log, name, premise):
    assert GAME.count(premise) == 1
    question = f"Broken rule: without {premise}, can the step fail?"
    script = SMALL_GAME.replace(premise, "true") + CLAIM_FAILS_HERE
    assert is_possible(log, f"broken-{name}", question, script)
