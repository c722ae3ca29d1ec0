"""`ttt tree` and `ttt.gametree`."""

import json
import math
from functools import partial

import pytest

from tests.support import outcome, run_json
from ttt import engine
from ttt._model.errors import BadInput
from ttt._trees import reading
from ttt.gametree import alpha_beta, minimax

FLAT = "[3,5,2,9,12,5,23,23]"


@pytest.fixture
def tree():
    return partial(outcome, "tree")


def test_the_flat_example_as_a_user_runs_it():
    assert run_json("tree", FLAT, "--branching", 2) == (0, {"value": 12, "path": [1, 0, 0]})


@pytest.mark.parametrize(
    ("arguments", "value", "path"),
    [
        (["[[3,5],[2,9]]"], 3, [0, 0]),
        (["[1,[5,[2,7]],4]"], 5, [1, 0]),
        (["[4,4]"], 4, [0]),
        (["-5"], -5, []),
        (["-3,-5,-2,-9", "--branching", 2], -5, [0, 1]),
        (["3 5 2.5", "--branching", 3], 5, [1]),
        (["[7]", "--branching", 2], 7, []),
        ([FLAT, "--branching", 2, "--depth", 0], 10.25, []),
        ([FLAT, "--branching", 2, "--depth", 2], 8.5, [1, 0]),
        ([FLAT, "--branching", 2, "--depth", 9], 12, [1, 0, 0]),
        (["[[0,[3,6]]]", "--depth", 1], 3, [0]),  # the mean of the leaves, not of the children
        (["[1e308,1e308]", "--depth", 0], 1e308, []),
        (["[9007199254740992,9007199254740993]"], 9007199254740993, [1]),
        (["[" * 200 + "1" + "]" * 200], 1, [0] * 200),
    ],
)
def test_values_and_paths(tree, arguments, value, path):
    assert json.loads(tree(*arguments, "--json")[1]) == {"value": value, "path": path}
    assert tree(*arguments, "--alpha-beta")[0] == 0


def test_the_drawing_shows_values_bounds_the_best_path_and_what_was_skipped(tree):
    assert tree("[[3,5],[2,[9,1]],[[4,1],1.5]]", "--alpha-beta", "--depth", 2)[1].splitlines() == [
        "max 3 *",
        "|-- 0: min 3 *",
        "|   |-- 0: 3 *",
        "|   `-- 1: 5",
        "|-- 1: min <= 2",
        "|   |-- 0: 2",
        "|   `-- 1: skipped (2 leaves)",
        "`-- 2: min <= 2.5",
        "    |-- 0: 2.5 (mean of 2 leaves)",
        "    `-- 1: skipped (1 leaf)",
        "",
        "Value 3, by the path [0, 0] (marked *). Nodes scored: 4.",
    ]


def test_json_lists_the_skipped_branches(tree):
    printed = tree(FLAT, "--branching", 2, "--alpha-beta", "--json")[1]
    assert json.loads(printed)["skipped"] == [[1, 1, 1]]


def test_a_large_tree_is_solved_but_not_drawn(tree):
    printed = tree(str(list(range(2000))))[1]
    assert "Not drawn" in printed
    assert "Value 1999" in printed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["tree.json", "[1].json", "12"])
def test_a_file(tree, workdir, encoding, name):
    (workdir / name).write_bytes("[[3, 5],\r\n [2, 9]]\r\n".encode(encoding))
    assert json.loads(tree(name, "--json")[1])["value"] == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["[1,2,3]", "--branching", 2], "must be 2 or 4"),
        (["[[1,2],[3,4]]", "--branching", 2], "nested"),
        (["[1,2]", "--branching", 1], "--branching"),
        (["[1,2]", "--depth", -1], "--depth"),
        (['[1,[2,"3"]]'], 'path [1, 1] is "3", which is no number'),
        (["[true]"], "true, which is no number"),
        (["[null]"], "null, which is no number"),
        (['{"a": 1}'], "an object"),
        (["[NaN]"], "not a finite number"),
        (["[-Infinity]"], "not a finite number"),
        (["[1e999]"], "not a finite number"),
        ([f"[{'9' * 400}]"], "not a finite number"),
        ([f"[{'9' * 5000}]"], "thousands of digits"),
        (["[]"], "empty list"),
        (["[1,[]]"], "path [1] is an empty list"),
        ([" "], "empty"),
        (["[1,2"], "not JSON"),
        (["1,5 2,5"], "not JSON"),
        (["[" * 201 + "1" + "]" * 201], "200 levels"),
        (["[" * 100_000], "200 levels"),
        (["missing.json"], "Cannot read missing.json"),
        (["."], "not JSON"),
        (["--prune"], "No such option"),
    ],
)
def test_bad_input_exits_2_with_the_cause(tree, arguments, cause):
    code, printed, error = tree(*arguments)
    assert (code, printed) == (2, "")
    assert cause in error


def test_too_many_nodes(tree, monkeypatch):
    monkeypatch.setattr(reading, "MAX_NODES", 4)
    assert tree("[1,2,3]")[0] == 0
    assert "limit of 4 nodes" in tree("[1,2,3,4]")[2]


@pytest.mark.parametrize("search", [minimax, alpha_beta])
def test_tic_tac_toe_through_plain_functions(search):
    def moves(board):
        return [] if engine.is_over(board) else engine.free_cells(board)

    def evaluate(board):
        return {"X": 1, "O": -1, None: 0}[engine.winner(board)]

    assert search("X...O...X", moves, engine.play, evaluate, maximizing=False).value == 0
    assert search("X.O.O...X", moves, engine.play, evaluate).path[0] == 6
    assert search("X.O.O...X", moves, engine.play, evaluate, depth=2).value == 0


@pytest.mark.parametrize("search", [minimax, alpha_beta])
def test_turns_that_do_not_alternate(search):
    def children(node):
        return node if isinstance(node, list) else []

    result = search([[1, 2], [3, 4]], children, lambda _, to: to, float, maximizing=lambda _: True)
    assert result == (4, ([3, 4], 4), 4)


@pytest.mark.parametrize("score", [math.nan, None, "1"])
def test_an_evaluation_that_is_no_number_is_refused(score):
    with pytest.raises(BadInput, match="Return a number"):
        alpha_beta(0, lambda _: [], max, lambda _: score)


@pytest.mark.parametrize("depth", [-1, 1.5])
def test_a_bad_depth_is_refused(depth):
    with pytest.raises(BadInput, match="depth"):
        minimax(0, lambda _: [], max, float, depth=depth)
