"""A node that passes the check of its replies keeps the board covered, and they do not win on it.

By induction on the moves played, we never lose from a covered board. This is also why a zone is
sound: the board may lack any of the node's - marks, and hold more of ours. Where the reply is not
needed, or is ours already, we move anywhere, which the last test shows to be harmless.
"""

import pytest

from proofs.theory.patterns import (
    COVERED,
    ONLY_ON_MINUS,
    THEIR_MOVE,
    fails_without,
    has_example,
    is_possible,
)

NODE = f"""{COVERED}{ONLY_ON_MINUS}
; Each step has a reply, and leads to a mirror image of another node.
(declare-sort Step 0)
(declare-fun reply (Step) Cell)
(declare-fun next-plus (Step Cell) Bool)
(declare-fun next-minus (Step Cell) Bool)
(assert (forall ((t Step) (c Cell)) (not (and (next-plus t c) (next-minus t c)))))

; What the checker requires. They cannot win at once:
(assert (forall ((s Streak)) (exists ((c Cell) (d Cell)) (and (on c s) (on d s)
  (or (plus c) (and (dot c) (dot d) (distinct c d)))))))
; each reply is legal, and the next node covers what follows it:
(assert (forall ((t Step)) (dot (reply t))))
(assert (forall ((t Step) (c Cell)) (=> (next-plus t c) (or (plus c) (= c (reply t))))))
(assert (forall ((t Step) (c Cell)) (=> (minus c) (next-minus t c))))
; and some next node gives away each free cell.
(assert (forall ((c Cell)) (=> (dot c) (exists ((t Step)) (next-minus t c)))))
{THEIR_MOVE}
(define-fun may-have ((t Step) (c Cell)) Bool
  (or (ours c) (and (= c (reply t)) (not (theirs-then c)))))
(define-fun next-covers ((t Step)) Bool (forall ((c Cell))
  (and (=> (theirs-then c) (next-minus t c)) (=> (next-plus t c) (may-have t c)))))
"""
STEP_FAILS = "(assert (or they-win (not (or (minus move) (exists ((t Step)) (next-covers t))))))"


def test_the_step(log):
    question = "Can their move win, or leave a board that no node covers after our reply?"
    assert not is_possible(log, "step", question, NODE + STEP_FAILS)


def test_witness_a_move_may_need_a_reply_on_a_board_that_differs_from_the_node(log):
    differs = "(assert (exists ((c Cell)) (and (minus c) (free c))))\n"
    needs = "(assert (forall ((t Step)) (and (next-plus t (reply t)) (free (reply t)))))\n"
    question = "Witness: is there such a node, with a - that is free and a reply that is needed?"
    assert has_example(log, "witness", question, f"{NODE}{differs}{needs}(assert (dot move))")


@pytest.mark.parametrize(
    ("name", "premise"),
    [
        ("threat-ignored", "(distinct c d)"),
        ("two-marks-on-a-cell", "(not (and (next-plus t c) (next-minus t c)))"),
        ("marks-from-nowhere", "(or (plus c) (= c (reply t)))"),
        ("marks-forgotten", "(=> (minus c) (next-minus t c))"),
        ("missing-reply", "(exists ((t Step)) (next-minus t c))"),
    ],
)
def test_fails_without_a_rule(log, name, premise):
    assert fails_without(
        log, name.replace("two-marks-on-a-cell", "two-marks"), premise, NODE + STEP_FAILS
    )


def test_a_spare_move_of_ours_keeps_the_board_covered(log):
    spare = """(declare-const spare Cell)
(assert (free spare))
(assert (exists ((c Cell)) (and (plus c) (not (or (ours c) (= c spare))))))"""
    question = "Can one more mark of ours leave a + that we do not hold?"
    assert not is_possible(log, "spare", question, COVERED + ONLY_ON_MINUS + spare)
