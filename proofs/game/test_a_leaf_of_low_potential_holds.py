"""From a leaf whose potential is under a half, the opponent never completes a streak.

This is Erdős and Selfridge's argument. A streak with no mark of ours weighs 2 ** -(cells that they
lack), so a complete one weighs 1. Their move doubles the streaks through it, and ours removes
them. The invariant, with us to move, is a total under 1; we take the cell of greatest weight.
A covered board weighs no more than its leaf, since each streak lacks at least as many cells.
"""

from proofs.theory.patterns import fails_without, is_possible

START = """
; The weight of the streaks through their first move, and of the others.
(declare-const through Real)
(declare-const elsewhere Real)
(assert (and (>= through 0.0) (>= elsewhere 0.0)))
(assert (< (+ through elsewhere) 0.5))
(assert (>= (+ (* 2.0 through) elsewhere) 1.0))
"""
ROUND = """
; The weight of the streaks through our cell, their next cell, both and neither.
(declare-const only-ours Real)
(declare-const only-theirs Real)
(declare-const both Real)
(declare-const neither Real)
(assert (and (>= only-ours 0.0) (>= only-theirs 0.0) (>= both 0.0) (>= neither 0.0)))
(assert (< (+ only-ours only-theirs both neither) 1.0))
; Their cell was free when we chose ours.
(assert (>= (+ only-ours both) (+ only-theirs both)))
(define-fun total-then () Real (+ (* 2.0 only-theirs) neither))
"""
ROUND_FAILS = ROUND + "(assert (>= total-then 1.0))"


def test_their_first_move_leaves_the_total_under_one(log):
    assert not is_possible(log, "start", "Can one move raise under a half to 1?", START)


def test_the_step(log):
    assert not is_possible(log, "step", "Can a round raise the total to 1?", ROUND_FAILS)


def test_witness_a_round_may_leave_the_total_near_one(log):
    script = ROUND + "(assert (and (> total-then 0.9) (> only-theirs 0.4)))"
    assert is_possible(log, "witness", "Witness: can a round end above 0.9?", script)


def test_fails_if_a_half_is_allowed(log):
    question = "Broken rule: from exactly a half, can one move reach 1?"
    assert is_possible(log, "broken-half", question, START.replace("(< (+", "(<= (+"))


def test_fails_if_we_take_any_cell(log):
    premise = "(>= (+ only-ours both) (+ only-theirs both))"
    assert fails_without(log, "any-cell", premise, ROUND_FAILS)
