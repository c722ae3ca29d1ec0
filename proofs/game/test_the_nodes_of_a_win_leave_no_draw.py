"""A game that stays covered by the nodes of a win ends with our streak.

Their moves never win on a covered board, so the game ends with our streak or on a full board.
Each node of a win has a streak with no - on it, and on a full board that streak is ours.
"""

import pytest

from proofs.theory.patterns import COVERED, ONLY_ON_MINUS, fails_without, has_example, is_possible

BOARD = COVERED + ONLY_ON_MINUS
WE_HAVE_NO_STREAK = (
    "(assert (forall ((s Streak)) (exists ((c Cell)) (and (on c s) (not (ours c))))))"
)
FULL = f"""{BOARD}
(assert (forall ((c Cell)) (not (free c))))
(assert (exists ((s Streak)) (forall ((c Cell)) (=> (on c s) (not (minus c))))))
"""
WON = f"{BOARD}(assert (exists ((s Streak)) (forall ((c Cell)) (=> (on c s) (plus c)))))\n"


def test_a_full_board_is_ours(log):
    question = "Can such a node cover a full board on which we have no streak?"
    assert not is_possible(log, "full", question, FULL + WE_HAVE_NO_STREAK)


def test_a_leaf_that_says_won_is_won(log):
    question = "Can a leaf with a streak of + cover a board on which we have no streak?"
    assert not is_possible(log, "won", question, WON + WE_HAVE_NO_STREAK)


def test_witness_such_a_node_covers_a_full_board_with_marks_of_both(log):
    both = "(assert (exists ((a Cell) (b Cell)) (and (ours a) (dot a) (theirs b))))"
    assert has_example(log, "witness", "Witness: is there such a full board?", FULL + both)


@pytest.mark.parametrize(
    ("name", "premise", "script"),
    [("no-streak-left", "(not (minus c))", FULL), ("not-won", "(=> (on c s) (plus c))", WON)],
    ids=range(2),
)
def test_fails_without_a_rule(log, name, premise, script):
    assert fails_without(log, name, premise, script + WE_HAVE_NO_STREAK)
