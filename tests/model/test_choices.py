"""The choice sequence: scripts for rolls, the branches that a run passes by, and whole paths."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ttt._model.choices import Branch, Choice, Path, RollTree, script_after
from ttt._model.results import BadLine


def scripts(branches):
    return [branch.script for branch in branches]


def test_the_first_branch_takes_the_lowest_of_every_roll():
    assert (Branch().script, Branch((2, 0)).script) == ("e", "e2,0")


def test_a_run_passes_by_every_other_branch_of_its_new_rolls():
    assert list(Branch().passed_by([3, 1, 2])) == [
        Branch((2,), (3,)),
        Branch((1,), (3,)),
        Branch((0, 0, 1), (3, 1, 2)),
    ]
    assert list(Branch((2,), (3,)).passed_by([3, 2, 2])) == [
        Branch((2, 1), (3, 2)),
        Branch((2, 0, 1), (3, 2, 2)),
    ]


def test_a_sample_takes_the_last_branches_of_each_roll():
    assert scripts(Branch().passed_by([100, 5], most_each=2)) == ["e99", "e98", "e0,4", "e0,3"]


@pytest.mark.parametrize(
    ("widths", "fits"),
    [([3, 2], True), ([3, 2, 9], True), ([3], False), ([3, 3], False), ([3, 1], False)],
)
def test_a_branch_fits_only_a_run_that_met_the_same_rolls(widths, fits):
    assert Branch((1, 1), (3, 2)).fits(widths) is fits


@given(st.lists(st.integers(1, 4), max_size=4), st.integers(1, 5))
def test_a_tree_gives_each_outcome_of_the_rolls_exactly_once(widths, at_a_time):
    tree, outcomes = RollTree(), []
    while branches := tree.take(at_a_time):
        assert len(branches) <= at_a_time
        for branch in branches:
            outcomes.append(branch.taken + (0,) * (len(widths) - len(branch.taken)))
            tree.grow(branch, widths)
    assert sorted(outcomes) == list(itertools.product(*map(range, widths)))


def test_a_tree_runs_the_shallowest_branches_first():
    tree = RollTree()
    tree.grow(*tree.take(5), [9, 2], most_each=1)
    assert scripts(tree.take(5)) == ["e8", "e0,1"]


@pytest.mark.parametrize(
    ("script", "rolls_taken", "left"),
    [
        ("e2,0,1", 0, "e2,0,1"),
        ("e2,0,1", 2, "e1"),
        ("e2", 3, "e"),
        ("s7", 2, "s7"),
        ("3,0.25/4/5", 2, "4/5"),
        ("3,0.25", 2, ""),
    ],
)
def test_what_is_left_of_a_script(script, rolls_taken, left):
    assert script_after(script, rolls_taken) == left


def test_a_path_holds_all_that_it_takes_to_play_the_game_again():
    path = Path("X....", "X....").after(3).with_choice("e1", "7/8", (1, 4)).after(1)
    path = path.after(4).with_choice("e", "", (2,))
    assert (path.board, path.choices[0]) == ("XX.OO", Choice("X..O.", "e1", "7/8", (1, 4)))
    assert path.as_bad_line("loss") == BadLine("loss", "X....", (3, 1, 4), ("7", "8", ""))
