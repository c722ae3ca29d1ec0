"""The published counts: lines won, drawn and lost, and positions, as X and as O."""

import json
import subprocess

import pytest

import ttt
from tests.readings import by_position, loaded
from tests.support import ENGINES, ROOT, need_program, offered_commands, quick, run_json

FULL = pytest.mark.full
BLIND = ((99, 2, 0), (498, 183, 0))  # a minimax that is blind to depth


def assert_counts(result, expected, shortest_loss=None):
    for (mark, side), lines in zip(result.sides.items(), expected, strict=True):
        assert side.lines == (*lines, 0), mark
        assert side.verdict == ("refuted" if lines[2] else "proved")
    if shortest_loss:
        assert len(result.sides["O"].counterexample.moves) == shortest_loss


@pytest.mark.parametrize(
    ("name", "lines", "positions"),
    [
        ("minimax", ((71, 2, 0), (386, 183, 0)), [81, 426]),
        ("any-best", ((27456, 3584, 0), (5856, 3584, 0)), [2091, 1141]),
        ("first-free", ((83, 16, 58), (200, 36, 429)), [74, 158]),
        ("random", ((131184, 46080, 77904), (77904, 46080, 131184)), [2423, 2097]),
    ],
)
def test_built_in_engines(name, lines, positions):
    result = quick(name, "both")
    assert_counts(result, lines)
    assert [side.positions for side in result.sides.values()] == positions


@FULL
@pytest.mark.parametrize("name", ["minimax", "any-best", "first-free", "random"])
def test_all_three_checks_agree_on_the_built_in_engines(name):
    for side in ttt.verify(name).sides.values():
        assert side.checks["z3"].status == side.checks["exhaustive"].status == side.verdict


@pytest.mark.parametrize(
    ("file", "how", "lines", "shortest_loss"),
    [
        ("keypad_rules.py", {"scope": "positions"}, ((344, 64, 0), (976, 464, 32)), 7),
        pytest.param("keypad_rules.py", {}, ((344, 64, 0), (976, 464, 32)), 7, marks=FULL),
        pytest.param("shallow.py", {}, ((101, 11, 10), (408, 107, 106)), 5, marks=FULL),
        pytest.param("greedy.py", {}, ((68, 9, 0), (318, 135, 4)), 7, marks=FULL),
        pytest.param("greedy.py", {"jobs": 2}, ((68, 9, 0), (318, 135, 4)), 7, marks=FULL),
        pytest.param(
            "shallow.py", {"options": {"depth": 5}}, ((99, 2, 0), (420, 103, 98)), 5, marks=FULL
        ),
        pytest.param("shallow.py", {"options": {"depth": 6}}, BLIND, None, marks=FULL),
        pytest.param("global_board.py", {}, ((1332, 110, 0), (498, 183, 0)), None, marks=FULL),
        pytest.param("page_script.js", {}, BLIND, None, marks=FULL),
        pytest.param("always_x.py", {}, BLIND, None, marks=FULL),
        pytest.param("course_style.py", {}, BLIND, None, marks=FULL),
        pytest.param("course_style_bad_winner.py", {}, ((99, 2, 0), (481, 178, 4)), 5, marks=FULL),
        pytest.param(
            "greedy.py",
            {"game": "4x4:4", "jobs": 2},
            ((431670, 1125499, 0), (1697610, 6786974, 0)),
            None,
            marks=FULL,
        ),
        pytest.param(
            "greedy.py",
            {"game": "5x4:4", "jobs": 2},
            ((66467694, 123428553, 0), (437519876, 1204567865, 2)),
            11,
            marks=FULL,
        ),
    ],
)
def test_sample_engines(file, how, lines, shortest_loss):
    if file.endswith(".js"):
        need_program("node")
    result = quick(ENGINES / file, side="both", function=True, timeout=600, **how)
    assert_counts(result, lines, shortest_loss)


@FULL
def test_one_random_move_in_a_million_is_refuted():
    assert by_position(ENGINES / "rare_blunder.py", "X").sides["X"].counterexample.kind == "loss"


@pytest.mark.parametrize(
    ("file", "reading"),
    [
        ("always_x.py", "board rows, empty _, marks x and o; plays always x; answer row-col"),
        ("course_style.py", "empty null, marks X and O; plays either side; answer row-col"),
        ("course_style_bad_winner.py", "plays either side; answer row-col"),
    ],
)
def test_the_slow_samples_get_the_right_call(file, reading):
    found = loaded(ENGINES / file)
    assert found.label.reading.endswith(reading)
    assert [note.kind for note in found.notes] == ["wrong-winner"] * ("bad_winner" in file)


def test_a_compiled_program(tmp_path):
    compiler = need_program("cc", "gcc", "clang")
    subprocess.run([compiler, "-o", tmp_path / "engine", ENGINES / "centre_first.c"], check=True)
    assert_counts(
        quick(None, "both", cmd=str(tmp_path / "engine")), ((80, 14, 0), (350, 127, 12)), 7
    )


def test_newell_and_simons_rules():
    assert quick("newell-simon", side="both").verdict == "proved"


@FULL
def test_a_bigger_game_is_past_z3s_limit():
    result = ttt.verify("random", game="4x3:3", side="X", checks=["exhaustive", "z3"])
    assert result.sides["X"].lines == (79797600, 14515200, 56875968, 0)
    assert result.sides["X"].checks["z3"].status == "skipped"
    assert "limit of 5,000" in result.sides["X"].checks["z3"].detail


def test_the_smallest_games():
    assert ttt.verify(game="1x1:1", side="X").verdict == "proved"
    assert quick(None, game="2x2").sides["O"].counterexample.hopeless


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples" / "bugs").glob("*.py")), ids=lambda path: path.name
)
@FULL
def test_an_engine_with_a_planted_bug_is_refuted_and_not_refused(path):
    assert by_position(path, "both").verdict == "refuted"


STYLES = ROOT / "tests" / "styles"
TRUTHS = json.loads((STYLES / "expected.json").read_text())
# Where ttt cannot be sure, its message must lead on: to a command, or to a skeleton to fill in.
BY_OFFERED_FLAGS = {"commonjs_player_class.cjs"}
BY_SKELETON = {
    "own_state_class.py",
    "magic_square_move_lists.py",
    "tkinter_button_text.py",
    "iife_module_pattern.js",
    "es_module_options_object.mjs",
}


@FULL
@pytest.mark.parametrize("name", sorted(TRUTHS.keys() - BY_SKELETON - BY_OFFERED_FLAGS))
def test_styles_that_need_no_flag(name):
    assert by_position(STYLES / name, "both", function=True).verdict == TRUTHS[name]


@FULL
@pytest.mark.parametrize("name", sorted(BY_SKELETON | BY_OFFERED_FLAGS))
def test_styles_that_are_refused_with_a_way_on(name):
    with pytest.raises(
        ValueError, match="native form" if name in BY_SKELETON else "Run"
    ) as refusal:
        loaded(STYLES / name)
    if name in BY_OFFERED_FLAGS:
        first = offered_commands(str(refusal.value))[0]
        assert (
            run_json(*first, "--checks=exhaustive", "--scope=positions")[1]["verdict"]
            == TRUTHS[name]
        )


@pytest.mark.parametrize(
    ("name", "reading"),
    [
        ("dict_board_named_squares.py", "get_computer_move(board, me); board dict:top-L,top-M,"),
        ("game_class_no_arguments.py", "TicTacToe.max_value(), sets TicTacToe.field=board;"),
        ("negamax_timing_log.py", "negamax(board, 9, -inf, inf, me); board rows, empty 0,"),
        ("page_dom_set_timeout.js", "sets currentPlayer=me, sets running=true; board flat"),
    ],
)
def test_styles_get_the_right_call(name, reading):
    assert reading in loaded(STYLES / name).label.reading
