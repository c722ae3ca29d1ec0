"""Small, honest engines on which an earlier version gave a wrong verdict, or none.

Each is checked twice: through its function alone, and as `ttt verify FILE` would take it.
"""

import subprocess
import sys

import pytest

import ttt
from tests.readings import loaded
from tests.support import ROOT, need_program, offered_commands, quick, run_here, write
from ttt._model.arguments import EngineArguments
from ttt._run import verify
from ttt._model.settings import Settings

CASES = ROOT / "tests" / "cases"
FULL = pytest.mark.full
both_ways = pytest.mark.parametrize(
    "function", [pytest.param(True, id="function"), pytest.param(False, id="plain", marks=FULL)]
)


def side_o(name, **how):
    if name.endswith("js"):
        need_program("node")
    return quick(CASES / name, **how).sides["O"]


def refusal_of(name, **how):
    with pytest.raises(ValueError, match=name) as refusal:
        side_o(name, **how)
    return str(refusal.value)


def compiled(name, folder):
    program = folder / "program"
    subprocess.run([need_program("cc", "gcc", "clang"), "-o", program, CASES / name], check=True)
    return str(program)


# Once falsely proved


@both_ways
def test_a_search_for_x_whose_answer_is_put_down_as_o(function):
    side = side_o("searches_for_x.py", function=function)
    assert (side.verdict, side.counterexample.moves) == ("refuted", (0, 1, 3, 2, 6))


@both_ways
@FULL
def test_the_only_call_passes_a_mistake_rate(function):
    assert side_o("default_argument.py", function=function).verdict == "refuted"


@both_ways
@FULL
def test_a_helper_is_not_proved_at_a_depth_of_ttts_choosing(function):
    message = refusal_of("level_menu.js", function=function)
    assert "level_menu.js:botMove" in message
    assert "--set" in message


@both_ways
@pytest.mark.parametrize("name", ["first_call.py", "first_call.js"])
def test_only_the_first_call_is_wrong(name, function):
    side = side_o(name, function=function)
    assert (side.verdict, side.counterexample.moves[:2]) == ("refuted", (4, 1))


@both_ways
@pytest.mark.parametrize(
    "name", [pytest.param("every_25th_game.py", marks=FULL), "named_like_a_log.py", "time_limit.py"]
)
def test_a_count_or_a_clock_that_reaches_the_answer(name, function):
    assert side_o(name, function=function).verdict != "proved"


VARIANTS = {
    "a default list": """
        def move(board, player, calls=[]):
            calls.append(1)
            return 1 if len(calls) == 1 and board == "....X...." else perfect(board, player)
    """,
    "itertools.count": """
        import itertools
        games, kind = itertools.count(1), [False]
        def move(board, player):
            if board.count(".") >= 8: kind[0] = next(games) % 2500 == 0
            return (worst if kind[0] else perfect)(board, player)
    """,
    "threading.Timer": """
        import threading
        def move(board, player):
            late = []
            timer = threading.Timer(1.0, late.append, [True])
            timer.start()
            cell = perfect(board, player)
            timer.cancel()
            return free(board)[0] if late else cell
    """,
}


@pytest.mark.parametrize("code", VARIANTS.values(), ids=VARIANTS)
@FULL
def test_others_of_those_kinds(tmp_path, code):
    assert quick(write(tmp_path, code), function=True).verdict != "proved"


@FULL
def test_a_command_whose_first_answer_is_wrong(tmp_path):
    code = """
        import sys
        for number, line in enumerate(sys.stdin):
            _, board, player = line.split()
            print(1 if (number, board) == (0, "....X....") else perfect(board, player), flush=True)
    """
    result = quick(None, cmd=f'"{sys.executable}" "{write(tmp_path, code)}"')
    assert result.sides["O"].counterexample.moves[:2] == (4, 1)


def test_a_command_that_seeds_from_the_clock(tmp_path):
    result = quick(None, cmd=compiled("seeds_from_clock.c", tmp_path))
    not_ruled_out = any("clock" in assumption for assumption in result.label.assumptions)
    assert result.verdict != "proved" or not_ruled_out


def test_a_side_with_no_start_is_not_proved():
    assert ttt.verify(game="1x1:1", side="O", start="any").verdict != "proved"


# Once falsely refuted


def test_lower_case_marks_are_given_to_a_file_that_knows_no_others():
    assert loaded(CASES / "lower_case_marks.py").reading.marks == ("x", "o")


@both_ways
@pytest.mark.parametrize("name", ["top_level_await.mjs", "lower_case_marks.py"])
@FULL
def test_ttts_own_failure_is_not_the_engines(name, function):
    assert side_o(name, function=function).verdict == "proved"


def test_a_console_game_given_as_a_command(tmp_path):
    done = run_here("verify", "--cmd", compiled("console_game.c", tmp_path), "--side", "O")
    assert done.returncode == 2
    assert "--program" in done.stderr


@both_ways
@FULL
def test_state_that_the_program_resets_for_each_game(function):
    assert side_o("new_game_reset.py", function=function).verdict != "refuted"


@both_ways
@FULL
def test_a_weak_engine_is_called_with_the_programs_mark(function):
    side = side_o("called_as_o.py", function=function)
    assert side.verdict == "refuted"
    # Its loop quits with one cell left, so played whole it has no count of finished games.
    assert side.lines == (120, 162, 613, 0) or (side.through, side.lines) == ("program", None)


@both_ways
def test_null_is_the_only_empty_cell_taken(function):
    need_program("node")
    result = quick(CASES / "null_is_empty.js", function=function)
    assert "empty null" in result.label.reading
    assert result.sides["O"].counterexample.kind == "loss"


# Once given no verdict


@both_ways
@pytest.mark.parametrize("name", ["course_style_weak.py", "native_weak.js"])
def test_a_weak_engine_in_a_known_layout_is_refuted(name, function):
    assert side_o(name, function=function).counterexample.kind == "loss"


@both_ways
@pytest.mark.parametrize("seed", [2, 0])
@FULL
def test_a_global_board_is_no_counter(seed, function):
    assert side_o("board_in_a_global.py", seed=seed, function=function).verdict == "proved"


@both_ways
def test_a_prompt_is_no_computer_player(function):
    message = refusal_of("only_a_prompt.py", function=function)
    assert "no computer player" in message
    assert not offered_commands(message)


@FULL
@pytest.mark.parametrize("function", [True, False])
def test_a_shuffle_of_eight_cells_is_enumerated(function):
    assert side_o("shuffles_ties.js", function=function).verdict == "proved"


@FULL
def test_the_first_loss_is_told_before_the_walk_ends():
    class Told(Exception):
        pass

    def tell(side, failure):
        raise Told(failure.kind)

    arguments = EngineArguments(str(CASES / "rollouts.py"))
    with pytest.raises(Told, match="loss"):
        verify(arguments, None, Settings(side="O"), on_failure=tell)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("old.py", b"def move(board, player):\n    print board\n", "Python 2"),
        ("app.js", b"const App = () => <div>X</div>;\n", "JSX"),
        ("zero.py", b"def move(board, player):\n    return 0\0\n", "NUL byte on line 2"),
    ],
)
def test_a_file_is_named_for_what_it_is(tmp_path, name, text, words):
    if name.endswith("js"):
        need_program("node")
    (tmp_path / name).write_bytes(text)
    with pytest.raises(ValueError, match=words):
        quick(tmp_path / name, function=True)
