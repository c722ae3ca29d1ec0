"""Small, honest engines on which an earlier version gave a wrong verdict, or none."""

import subprocess
import sys

import pytest

import ttt
from tests.readings import by_position, flags_of, loaded, obstacles_of
from tests.support import ROOT, need_program, offered_commands, quick, run_here, write
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.settings import Settings
from ttt._run import verify

CASES = ROOT / "tests" / "cases"
FULL = pytest.mark.full


def refusal_of(name):
    with pytest.raises(BadInput, match=name) as refusal:
        by_position(CASES / name)
    return str(refusal.value)


def compiled(name, folder):
    program = folder / "program"
    subprocess.run([need_program("cc", "gcc", "clang"), "-o", program, CASES / name], check=True)
    return str(program)


# Once falsely proved


@FULL
def test_a_search_for_x_whose_answer_is_put_down_as_o():
    side = quick(CASES / "searches_for_x.py").sides["O"]
    assert (side.through, side.counterexample.moves) == ("program", (0, 1, 3, 2, 6))


@FULL
def test_a_default_does_not_speak_for_a_program_that_passes_a_mistake_rate():
    side = quick(CASES / "default_argument.py").sides["O"]
    assert side.verdict == "inconclusive"
    assert "the program may call that in another way" in side.reason


@FULL
def test_a_helper_is_not_proved_at_a_depth_of_ttts_choosing():
    message = refusal_of("level_menu.js")
    assert "level_menu.js:botMove" in message
    assert "--set" in message


@pytest.mark.parametrize("name", ["first_call.py", pytest.param("first_call.js", marks=FULL)])
def test_only_the_first_call_is_wrong(name):
    side = by_position(CASES / name).sides["O"]
    assert (side.verdict, side.counterexample.moves[:2]) == ("refuted", (4, 1))


@pytest.mark.parametrize("name", ["named_like_a_log.py", "time_limit.py"])
def test_a_clock_that_reaches_the_answer(name):
    result = quick(CASES / name, "X")
    assert (result.verdict, obstacles_of(result, "X")) == ("inconclusive", ["UnseenSource"])


@FULL
def test_every_25th_game_is_played_badly():
    result = quick(CASES / "every_25th_game.py")
    assert (result.verdict, obstacles_of(result)) == ("inconclusive", ["LaterGameDiffers"])


@FULL
def test_a_default_list_that_counts_the_calls(tmp_path):
    code = """
        def move(board, player, calls=[]):
            calls.append(1)
            return 1 if len(calls) == 1 and board == "....X...." else perfect(board, player)
    """
    assert quick(write(tmp_path, code)).sides["O"].counterexample.moves[:2] == (4, 1)


@FULL
def test_an_iterator_that_counts_the_games(tmp_path):
    code = """
        import itertools
        games, kind = itertools.count(1), [False]
        def move(board, player):
            if board.count(".") >= 8: kind[0] = next(games) % 25 == 0
            return (worst if kind[0] else perfect)(board, player)
    """
    result = quick(write(tmp_path, code), "X")
    assert (result.verdict, obstacles_of(result, "X")) == ("inconclusive", ["LaterGameDiffers"])


def test_a_timer_that_may_cut_the_search_short(tmp_path):
    code = """
        import threading
        def move(board, player):
            late = []
            timer = threading.Timer(1.0, late.append, [True])
            timer.start()
            cell = perfect(board, player)
            timer.cancel()
            return free(board)[0] if late else cell
    """
    result = quick(write(tmp_path, code), "X")
    assert (result.verdict, obstacles_of(result, "X")) == ("inconclusive", ["UnseenSource"])


@FULL
def test_a_command_whose_first_answer_is_wrong(tmp_path):
    code = """
        import sys
        for number, line in enumerate(sys.stdin):
            _, board, player = line.split()
            print(1 if (number, board) == (0, "....X....") else perfect(board, player), flush=True)
    """
    result = by_position(None, cmd=f'"{sys.executable}" "{write(tmp_path, code)}"')
    assert result.sides["O"].counterexample.moves[:2] == (4, 1)


def test_a_command_that_seeds_from_the_clock(tmp_path):
    """In one second out of twenty it errs, and may then be refuted as well."""
    result = by_position(None, cmd=compiled("seeds_from_clock.c", tmp_path))
    assert result.verdict == "refuted" or "UnseenSource" in obstacles_of(result)
    assert any("clock" in assumption for assumption in result.assumptions)


def test_a_side_with_no_start_is_not_proved():
    result = ttt.verify(game="1x1:1", side="O", start="any")
    assert (result.verdict, obstacles_of(result)) == ("inconclusive", ["NoStart"])


def test_a_parameter_for_text_is_not_given_a_flag_under_which_it_plays_better():
    result = by_position(CASES / "blocks_first.py", "both")
    assert [side.lines for side in result.sides.values()] == [(115, 15, 1, 0), (361, 403, 21, 0)]
    assert (result.verdict, result.label.call) == ("refuted", "(board, player)")


@FULL
def test_memory_in_a_context_variable():
    side = quick(CASES / "context_memory.py").sides["O"]
    assert (side.verdict, side.scope, side.lines) == ("refuted", "games", (499, 174, 8, 0))


# Once falsely refuted


def test_lower_case_marks_are_given_to_a_file_that_knows_no_others():
    assert flags_of(loaded(CASES / "lower_case_marks.py"))["marks"] == "x,o"


@FULL
@pytest.mark.parametrize("name", ["top_level_await.mjs", "lower_case_marks.py"])
def test_ttts_own_failure_is_not_the_engines(name):
    assert by_position(CASES / name).verdict == "proved"


def test_a_console_game_given_as_a_command(tmp_path):
    done = run_here("verify", "--cmd", compiled("console_game.c", tmp_path), "--side", "O")
    assert done.returncode == 2
    assert "--program" in done.stderr


@FULL
def test_state_that_the_program_resets_for_each_game():
    result = quick(CASES / "new_game_reset.py")
    assert (result.verdict, obstacles_of(result)) == ("inconclusive", ["LaterGameDiffers"])


@FULL
def test_a_weak_engine_is_played_with_the_programs_mark():
    side = quick(CASES / "called_as_o.py").sides["O"]
    assert (side.verdict, side.through) == ("refuted", "program")
    calling = {"board": "flat", "empty": " ", "marks": "X,O", "plays": "O", "answer": "cell1"}
    calling |= {"args": "board,me"}
    told = by_position(f"{CASES / 'called_as_o.py'}:best_move", calling=calling)
    assert told.sides["O"].lines == (120, 162, 613, 0)


@FULL
def test_null_is_the_only_empty_cell_taken():
    result = by_position(CASES / "null_is_empty.js")
    assert "empty null" in result.label.reading
    assert result.sides["O"].counterexample.kind == "loss"


# Once given no verdict


@pytest.mark.parametrize("name", ["course_style_weak.py", "native_weak.js"])
def test_a_weak_engine_in_a_known_layout_is_refuted(name):
    assert by_position(CASES / name).sides["O"].counterexample.kind == "loss"


@FULL
@pytest.mark.parametrize("seed", [2, 0])
def test_a_global_board_is_no_counter(seed):
    assert quick(CASES / "board_in_a_global.py", seed=seed).verdict == "proved"


def test_the_variable_of_a_comprehension_is_no_global():
    side = quick(CASES / "loop_name.py", "X", function=True).sides["X"]
    assert (side.verdict, side.lines, side.obstacles) == ("refuted", (82, 11, 1, 0), ())


def test_a_prompt_is_no_computer_player():
    message = refusal_of("only_a_prompt.py")
    assert "no computer player" in message
    assert not offered_commands(message)


@FULL
def test_a_shuffle_of_eight_cells_is_enumerated():
    need_program("node")
    assert quick(CASES / "shuffles_ties.js").verdict == "proved"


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
    (tmp_path / name).write_bytes(text)
    with pytest.raises(BadInput, match=words):
        by_position(tmp_path / name)
