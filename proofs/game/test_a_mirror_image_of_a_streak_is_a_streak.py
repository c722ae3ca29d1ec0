"""A mirror image of a streak is a streak, on a board of any size.

So the mirror image of a node that passes would pass too. A streak is given by its two ends, since
a mirror keeps cells evenly spaced. Every symmetry of a board is made of these three mirrors.
"""

from proofs.theory.patterns import fails_without, is_possible

STREAK = """
(declare-const width Int)
(declare-const height Int)
(declare-const k Int)
(define-fun on-board ((row Int) (column Int)) Bool
  (and (<= 0 row) (< row height) (<= 0 column) (< column width)))
(define-fun spans ((a Int) (b Int)) Bool (or (= (- a b) (- k 1)) (= (- b a) (- k 1))))
(define-fun streak ((r Int) (c Int) (s Int) (d Int)) Bool (and (on-board r c) (on-board s d)
  (or (and (= r s) (spans c d)) (and (spans r s) (= c d)) (and (spans r s) (spans c d)))))
(declare-const r Int)
(declare-const c Int)
(declare-const s Int)
(declare-const d Int)
(assert (streak r c s d))
"""
IMAGE_IS_NONE = """(assert (not (and
  (streak r (- width 1 c) s (- width 1 d))
  (streak (- height 1 r) c (- height 1 s) d)
  (=> (= width height) (streak c r d s)))))"""


def test_each_mirror_keeps_a_streak(log):
    assert not is_possible(log, "mirrors", "Can a mirror break a streak?", STREAK + IMAGE_IS_NONE)


def test_witness_an_oblong_board_has_a_diagonal(log):
    script = STREAK + "(assert (and (> width height) (> k 2) (distinct r s) (distinct c d)))"
    assert is_possible(log, "witness", "Witness: has an oblong board a diagonal streak?", script)


def test_fails_if_an_oblong_board_may_swap_rows_for_columns(log):
    assert fails_without(log, "oblong", "(= width height)", STREAK + IMAGE_IS_NONE)
