"""`ttt.verify`, `ttt.assert_unbeatable`, `ttt.engine.move` and `ttt.gametree`."""

import math
import sys
from pathlib import Path

import pytest

import ttt
from ttt.engine import move
from ttt.gametree import alpha_beta, minimax

WALK = {"side": "O", "checks": ["exhaustive"]}
FIRST_FREE_LINES = (200, 36, 429, 0)


@pytest.fixture(scope="module")
def result():
    return ttt.verify("first-free", "3x3:3", "O", checks=["exhaustive"])


def test_the_result(result):
    assert (result.engine, str(result.game), result.verdict) == ("first-free", "3x3:3", "refuted")
    assert {type(text) for text in result.assumptions} == {str}
    assert list(result.sides) == ["O"]


def test_a_side(result):
    side = result.sides["O"]
    assert (side.verdict, side.positions) == ("refuted", 158)
    assert not side.reason
    assert side.checks["exhaustive"].status == "refuted"
    assert side.checks["games"].status == side.checks["z3"].status == "skipped"


def test_lines_are_a_tuple_with_names(result):
    lines = result.sides["O"].lines
    assert isinstance(lines, tuple)
    assert lines == (lines.win, lines.draw, lines.loss, lines.fault) == FIRST_FREE_LINES


def test_the_counterexample(result):
    found = result.sides["O"].counterexample
    assert (found.kind, found.moves) == ("loss", (0, 1, 3, 2, 6))


def test_odds_are_exact():
    odds = ttt.verify("coin.py", "3x1:2", **WALK).sides["O"].odds
    assert odds == (odds.win, odds.draw, odds.loss, odds.fault)
    assert [chance.as_integer_ratio() for chance in odds] == [(0, 1), (1, 3), (2, 3), (0, 1)]


def test_all_of_a_set_is_checked_and_has_no_odds():
    def every_cell(board, player):
        return {cell for cell, mark in enumerate(board) if mark == "."}

    side = ttt.verify(every_cell, "3x1:2", **WALK).sides["O"]
    assert (side.lines, side.odds) == ((0, 2, 4, 0), None)


@pytest.mark.parametrize("answer", [set(), None, True, 9], ids=repr)
def test_illegal_answers(answer):
    side = ttt.verify(lambda board, player: answer, side="X", checks=["exhaustive"]).sides["X"]
    assert (side.counterexample.kind, side.counterexample.moves) == ("illegal", ())


def test_an_engine_is_given_the_player_and_the_game():
    def engine(board, player, game):
        assert (type(board), player, game.width, game.height, game.k) == (str, "O", 4, 1, 2)
        return board.index(".")

    assert ttt.verify(engine, game="4x1:2", **WALK).sides["O"].lines.fault == 0


CALLING = {
    "board": "flat",
    "empty": " ",
    "marks": "X,O",
    "plays": "O",
    "args": "",
    "answer": "cell",
    "set": ("grid=board",),
}


@pytest.mark.parametrize(
    "arguments",
    [
        {"engine": Path("native.py")},
        {"engine": "options.py", "options": {"number": 3, "text": "three"}},
        {"engine": "styles.py:from_global", "calling": CALLING},
        {"cmd": f"'{sys.executable}' protocol.py first"},
        {"engine": "first-free", "start": "start", "timeout": 30, "jobs": 2, "seed": 1},
        {"engine": "first-free", "max_reruns": 10, "max_memory": 4000},
    ],
)
def test_arguments(arguments):
    assert ttt.verify(**arguments, **WALK).sides["O"].lines == FIRST_FREE_LINES


def test_start_and_out():
    side = ttt.verify("first-free", start="any", out="proof", **WALK).sides["O"]
    assert side.positions > 158
    assert Path("proof/result.json").is_file()


@pytest.mark.parametrize(
    "arguments",
    [
        {"engine": "missing.py"},
        {"game": "three"},
        {"side": "Z"},
        {"checks": ["guess"]},
        {"start": "middle"},
        {"calling": {"colour": "red"}},
        {"timeout": -1},
        {"jobs": 257},
    ],
    ids=str,
)
@pytest.mark.parametrize("function", ["verify", "assert_unbeatable"])
def test_bad_input_raises_value_error(function, arguments):
    with pytest.raises(ValueError, match=r".+"):
        getattr(ttt, function)(**arguments)


def test_assert_unbeatable_passes_a_proved_engine():
    assert ttt.assert_unbeatable(move, side="X", checks=["exhaustive"]).verdict == "proved"


def test_assert_unbeatable_shows_the_losing_game():
    with pytest.raises(AssertionError, match=r"0\W+1\W+3\W+2\W+6"):
        ttt.assert_unbeatable("first-free", **WALK)


@pytest.mark.full
def test_assert_unbeatable_fails_if_inconclusive():
    with pytest.raises(AssertionError):
        ttt.assert_unbeatable("hang.py", timeout=0.1, **WALK)


@pytest.mark.parametrize(
    ("board", "player", "cell"),
    [
        pytest.param(".........", "X", 0, id="the lowest cell among equals"),
        pytest.param("X........", "O", 4, id="the only draw"),
        pytest.param("XO..X.O..", "X", 8, id="the fastest win"),
        pytest.param("XO..X....", "O", 8, id="the slowest loss"),
    ],
)
def test_the_minimal_engine(board, player, cell):
    assert move(board, player) == move(board=board, player=player) == cell


# A state is a list of children, or a leaf's score.
TREE = [[3, 5], [2, 9]]
RULES = {
    "moves": lambda state: range(len(state)) if isinstance(state, list) else [],
    "play": lambda state, child: state[child],
    "evaluate": lambda state: sum(state) if isinstance(state, list) else state,
}


@pytest.mark.parametrize("search", [minimax, alpha_beta])
@pytest.mark.parametrize(
    ("arguments", "value", "path"),
    [
        ({}, 3, (0, 0)),
        ({"depth": 1}, 11, (1,)),
        ({"maximizing": False}, 5, (0, 1)),
        ({"maximizing": lambda state: True}, 9, (1, 1)),
    ],
)
def test_gametree(search, arguments, value, path):
    found = search(TREE, **RULES, **arguments)
    assert (found.value, found.path) == (value, path)


@pytest.mark.parametrize(
    ("search", "evaluated", "last_child"),
    [(minimax, 4, ([2, 9], 2, "exact")), (alpha_beta, 3, ([2, 9], 2, "at most"))],
)
def test_gametree_reports_what_it_searched(search, evaluated, last_child):
    seen = []
    found = search(TREE, *RULES.values(), observe=lambda *call: seen.append(call))
    assert found.evaluated == evaluated
    assert last_child in seen


@pytest.mark.parametrize("search", [minimax, alpha_beta])
def test_gametree_takes_infinity_but_not_nan(search):
    assert search([1, math.inf], **RULES).value == math.inf
    with pytest.raises(ValueError, match=r".+"):
        search([1, math.nan], **RULES)
