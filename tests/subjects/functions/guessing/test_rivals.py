"""Where a file can be called in several ways, ttt gives a verdict only if they agree."""

import textwrap

import pytest

from tests.readings import by_position, flags_of, loaded
from tests.support import MINIMAX_LINES, offered_commands, run_here, write
from ttt._model.errors import BadInput

TEXT = 'def text(board): return "".join(board).replace(" ", ".")\n'
ON_A_LIST = {"board": "flat", "empty": " ", "marks": "X,O"}
QUICKLY = ("--side=X", "--checks=exhaustive", "--scope=positions")
TWO_LEVELS = """
def hard_move(board, mark): return perfect(text(board), mark)
def fair_move(board, mark): return {}
"""
SLIPS_ONCE = "8 if text(board) == 'XXO.O....' else perfect(text(board), mark)"
HELPER = "def best_move(board, mark): return perfect(text(board), mark)\n"


def program(folder, code):
    return write(folder, TEXT + textwrap.dedent(code))


def rivals_of(path, name=None):
    found = loaded(path, name, calling=ON_A_LIST)
    return [flags_of(each) for each in (found, *found.rivals)]


def test_two_calls_that_differ_in_verdict_are_both_offered(tmp_path):
    refused = run_here("verify", program(tmp_path, TWO_LEVELS.format(SLIPS_ONCE)), *QUICKLY)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "2 ways that differ" in refused.stderr
    hard, fair = offered_commands(refused.stderr)
    assert (hard[1][-10:], fair[1][-10:]) == (":hard_move", ":fair_move")
    assert run_here(*fair, *QUICKLY).returncode == 1


@pytest.mark.full
def test_two_calls_that_agree_get_their_verdict(tmp_path):
    result = by_position(program(tmp_path, TWO_LEVELS.format("bests(text(board), mark)[-1]")), "X")
    assert (result.verdict, result.engine.rpartition(":")[2]) == ("proved", "hard_move")
    assert result.sides["X"].lines == MINIMAX_LINES["X"]


def test_a_shard_cannot_compare_verdicts_and_so_asks(tmp_path):
    refused = run_here("verify", program(tmp_path, TWO_LEVELS.format(SLIPS_ONCE)), "--shard=1/2")
    assert (refused.returncode, len(offered_commands(refused.stderr))) == (2, 2)


def test_the_outer_function_is_judged_and_not_its_perfect_helper(tmp_path):
    code = """
        def computer_move(board, mark):
            return board.index(" ") if board.count(" ") > 6 else perfect(text(board), mark)
    """
    result = by_position(program(tmp_path, code), calling=ON_A_LIST)
    assert (result.engine.rpartition(":")[2], result.verdict) == ("computer_move", "refuted")


def test_the_files_other_blank_is_a_rival_of_a_native_call(tmp_path):
    code = """
        def pick(board, mark):
            return (worst if board.count(" ") > 5 else perfect)(text(board), mark)
    """
    found = loaded(program(tmp_path, code), "pick")
    assert [flags_of(each)["empty"] for each in (found, *found.rivals)] == [".", '" "']


def test_a_weak_caller_of_a_perfect_helper_is_a_rival(tmp_path):
    code = HELPER + "def rival(b): return best_move(b, 'O') if b[9:] else b.index(' ')"
    assert [each["function"] for each in rivals_of(program(tmp_path, code))] == [
        "best_move",
        "rival",
    ]


@pytest.mark.parametrize("answer", ["best_move(board, 'O') % 3 * 3", "best_move(board)"])
def test_a_perfect_helper_does_not_stand_in_for_a_broken_caller(tmp_path, answer):
    path = program(tmp_path, f"{HELPER}def computer_move(board): return {answer}")
    with pytest.raises(BadInput, match=":computer_move seems to make the real move") as refusal:
        loaded(path, calling=ON_A_LIST)
    ((_, helper, *_),) = offered_commands(str(refusal.value))
    assert helper.endswith(":best_move")


def test_a_caller_that_cannot_be_called_is_named_beside_the_verdict(tmp_path):
    code = HELPER + "def computer_turn(): return window.put(best_move(window.cells(), 'O'))"
    (assumption,) = loaded(program(tmp_path, code), calling=ON_A_LIST).label.assumptions
    assert assumption.startswith("Only best_move is checked, not computer_turn")


@pytest.mark.parametrize(
    ("parameter", "is_weak", "weak_args"),
    [("skill", "skill == 'easy'", 'board,"easy"'), ("turn", "turn == 1", "board,filled")],
)
def test_a_value_under_which_it_plays_worse_is_a_rival(tmp_path, parameter, is_weak, weak_args):
    code = f"""
        def ai_move(board, {parameter}):
            return board.index(" ") if {is_weak} else perfect(text(board), "O")
    """
    first, *others = rivals_of(program(tmp_path, code), "ai_move")
    assert weak_args in [each["args"] for each in (first, *others)]
    assert others


def test_a_function_that_is_told_its_mark_may_be_meant_for_either(tmp_path):
    code = """
        def pick(board, mark):
            cell = perfect(text(board), mark)
            return cell if mark == "O" or gain(text(board), cell, mark) > 0 else board.index(" ")
    """
    path = program(tmp_path, code)
    assert [each["plays"] for each in rivals_of(path, "pick")] == ["O", "both"]
    assert not loaded(path, "pick", calling=ON_A_LIST | {"plays": "O"}).rivals


def test_one_that_plays_with_one_mark_alone_is_named_with_that_mark(tmp_path):
    code = "def pick(board, mark): return (perfect if mark == 'O' else worst)(text(board), mark)"
    found = loaded(program(tmp_path, code), "pick", calling=ON_A_LIST)
    assert (found.label.call, found.rivals) == ('(board, "O")', [])


def test_a_function_that_may_want_the_opponents_mark_is_not_refuted_for_it(tmp_path):
    code = "def reply(board, mark): return perfect(text(board), 'XO'.replace(mark, ''))"
    calls = rivals_of(program(tmp_path, code), "reply")
    assert "board,other" in [each["args"] for each in calls]


def test_an_engine_for_which_o_begins_is_not_refuted_for_it(tmp_path):
    code = "def best_move(board): return perfect(text(board), 'XO'[board.count(' ') % 2])"
    found = loaded(program(tmp_path, code), "best_move", calling={"board": "flat", "empty": " "})
    assert any("--marks=O,X --plays=both" in each.command for each in (found, *found.rivals))


def test_two_classes_that_share_a_method_are_two_levels(tmp_path):
    code = """
        class Player:
            horizon = 9
            def get_move(self, board):
                return (perfect if board.count(" ") <= self.horizon else worst)(text(board), "O")
        class Snappy(Player): horizon = 7
    """
    functions = {each["function"] for each in rivals_of(program(tmp_path, code))}
    assert functions == {"Player.get_move", "Snappy.get_move"}


@pytest.mark.full
def test_a_fault_that_another_likely_board_cures_is_not_a_refutation(tmp_path):
    code = """
        def pick(board, mark):
            cells = "".join(cell if cell in ("X", "O") else "." for cell in board)
            return board.index("-") + 3 if cells == "XXO.O...." else perfect(cells, mark)
        BLANKS = " ", "-"
    """
    with pytest.raises(BadInput, match=r"(?s)2 ways.*--empty=-"):
        by_position(f"{write(tmp_path, code)}:pick", "X", calling={"board": "flat"})


def test_a_move_that_plays_well_only_on_a_list_is_not_taken_for_native(tmp_path):
    (tmp_path / "engine.py").write_text(
        "from ttt import engine\n"
        "def move(board, player):\n"
        "    if all(board): return [cell in ('X', 'O') for cell in board].index(False)\n"
        "    return engine.move(''.join(cell or chr(46) for cell in board), player)\n"
    )
    with pytest.raises(BadInput, match="--board=flat --empty=null"):
        loaded(tmp_path / "engine.py")
