"""From a leaf of pairs, answering within the pair keeps the opponent from every streak.

The invariant, with them to move: where they hold one cell of a pair, we hold the other. It holds
on a board that the leaf covers, each round keeps it, and under it their move completes no streak.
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

LEAF = f"""{COVERED}
; What the checker requires: pairs of two free cells, no cell in two, and one in each live streak.
(declare-fun pair (Cell Cell) Bool)
(assert (forall ((a Cell) (b Cell)) (=> (pair a b) (and (pair b a) (distinct a b) (dot a)))))
(assert (forall ((a Cell) (b Cell) (c Cell)) (=> (and (pair a b) (pair a c)) (= b c))))
(assert (forall ((s Streak))
  (exists ((a Cell) (b Cell)) (and (on a s) (on b s) (or (plus a) (pair a b))))))
(define-fun invariant () Bool
  (forall ((a Cell) (b Cell)) (=> (and (pair a b) (theirs a)) (ours b))))
"""
START_FAILS = f"{LEAF}{ONLY_ON_MINUS}(assert (not invariant))"
ROUND = f"""{LEAF}(assert invariant){THEIR_MOVE}
; We take the other cell of the pair if it is free, and else any cell.
(declare-const answer Cell)
(assert (forall ((b Cell)) (=> (and (pair move b) (not (ours b))) (= b answer))))
(define-fun ours-then ((c Cell)) Bool (or (ours c) (and (= c answer) (not (theirs-then c)))))
(define-fun invariant-then () Bool
  (forall ((a Cell) (b Cell)) (=> (and (pair a b) (theirs-then a)) (ours-then b))))
"""
ROUND_FAILS = ROUND + "(assert (or they-win (not invariant-then)))"
NO_SINGLE_ANSWER = f"""{LEAF}{THEIR_MOVE}
(assert (forall ((answer Cell)) (exists ((b Cell)) (and (pair move b) (distinct b answer)))))"""


def test_the_invariant_holds_on_a_covered_board(log):
    assert not is_possible(log, "start", "Can a covered board break the invariant?", START_FAILS)


def test_the_step(log):
    assert not is_possible(log, "answer", "Can a move need two answers?", NO_SINGLE_ANSWER)
    assert not is_possible(log, "step", "Can they win, or break the invariant?", ROUND_FAILS)


def test_witness_they_may_enter_a_free_pair(log):
    script = ROUND + "(assert (and (pair move answer) (free answer)))"
    assert has_example(log, "witness", "Witness: can they take a cell of a free pair?", script)


@pytest.mark.parametrize(
    ("name", "premise", "script"),
    [
        ("pair-on-a-mark", "(dot a)", START_FAILS),
        ("pairs-overlap", "(= b c)", NO_SINGLE_ANSWER),
        ("pair-of-one-cell", "(distinct a b)", ROUND_FAILS),
        ("streak-missed", "(on b s)", ROUND_FAILS),
    ],
    ids=range(4),
)
def test_fails_without_a_rule(log, name, premise, script):
    assert fails_without(log, name, premise, script)
