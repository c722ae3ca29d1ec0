"""Programs behind --cmd."""

import shlex
import sys

import pytest

import ttt
from tests.readings import obstacles_of
from tests.support import MINIMAX_LINES, write


def program(folder, body, **how):
    code = f"import sys\nfor game, board, player in map(str.split, sys.stdin):\n    {body}"
    command = shlex.join([sys.executable, "-S", "-u", str(write(folder, code))])
    return ttt.verify(
        cmd=command, **{"side": "X", "checks": ["exhaustive"], "scope": "positions", **how}
    )


@pytest.mark.parametrize(
    "body",
    [
        "assert game == '3x3:3'; print(perfect(board, player), end='\\r\\n'); "
        "print('noise' * 3000, file=sys.stderr)",
        pytest.param("print(perfect(board, player), end=''); break", marks=pytest.mark.full),
    ],
)
def test_a_sound_program_is_proved(tmp_path, body):
    result = program(tmp_path, body)
    assert (result.verdict, result.sides["X"].lines) == ("proved", MINIMAX_LINES["X"])
    assert len(result.output) <= 65536


def test_a_program_may_end_after_each_answer(tmp_path):
    result = program(tmp_path, "print(board.index('.'), end=''); break", game="2x2:2", side="O")
    assert result.sides["O"].lines == (0, 0, 8, 0)


def test_several_cells_are_all_checked(tmp_path):
    body = "print(perfect(board, player), *[8] * (board == 'XXO.O....'))"
    assert program(tmp_path, body).sides["X"].counterexample.moves[:5] == (0, 4, 1, 2, 8)


@pytest.mark.parametrize(
    ("body", "kind", "said"),
    [
        ("print('centre')", "illegal", "'centre'"),
        ("print()", "illegal", "not a cell"),
        ("print(4, 99)", "illegal", "'4 99'"),
        ("while True: print('y' * 999, end='')", "illegal", "over 65,536 bytes"),
        ("sys.exit('gave up')", "crash", "gave up"),
    ],
)
def test_nonsense_is_refuted(tmp_path, body, kind, said):
    found = program(tmp_path, body).sides["X"].counterexample
    assert found.kind == kind
    assert said in found.detail


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("pass", "flush"),
        ("while True: print('.' * 999, file=sys.stderr)", "no answer"),
        ("sys.stdout.write('0\\n1\\n')", "more than one line"),
    ],
)
def test_silence_and_chatter_are_inconclusive(tmp_path, body, said):
    side = program(tmp_path, body, timeout=0.7).sides["X"]
    assert side.verdict == "inconclusive"
    assert said in side.reason


@pytest.mark.full
def test_a_random_program_is_not_proved(tmp_path):
    body = "print(__import__('random').choice(bests(board, player)))"
    result = program(tmp_path, body, side="O")
    assert (result.verdict, obstacles_of(result)[0]) == ("inconclusive", "AnswerChanged")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("no-such-program", "Cannot run"),
        ("'unclosed", "quotes"),
        ("", "takes a command"),
        (f"{shlex.quote(sys.executable)} missing.py", "without reading its question"),
    ],
)
def test_a_command_that_cannot_start_is_bad_input(command, cause):
    with pytest.raises(ValueError, match=cause):
        ttt.verify(cmd=command)


def test_no_shell_reads_the_command(workdir):
    with pytest.raises(ValueError, match="without reading"):
        ttt.verify(cmd="true ; touch made", side="X")
    assert not (workdir / "made").exists()


def test_a_game_for_people_is_refused_and_not_refuted(tmp_path):
    code = "print('Your move?')\nprint(int(input()))"
    command = shlex.join([sys.executable, "-S", "-u", str(write(tmp_path, code))])
    with pytest.raises(ValueError, match=r"does not speak the line protocol.*--program"):
        ttt.verify(cmd=command, side="O", checks=["exhaustive"])
