"""What a file's names, constants and annotations say about its marks and its arguments."""

import textwrap

import pytest

from tests.readings import assert_plays_like_minimax, by_position, flags_of, loaded
from tests.support import first_in_ci, write
from ttt._subjects.functions.guessing import names

TEXT = 'def text(board): return "".join(board).replace(" ", ".")\n'


def program(folder, code):
    return write(folder, TEXT + textwrap.dedent(code))


def test_names_match_by_word_in_any_style():
    assert all(name in names.OWN for name in ("aiPlayer", "AI_PLAYER", "game.computer_mark"))
    assert not any(name in names.OWN for name in ("main", "ai.mark", "game"))


def test_a_level_is_not_set_for_sounding_like_a_mark_or_a_flag(tmp_path):
    code = """
        ai_power = 1; hard_active = False; game_over = False
        def best_move(board):
            if game_over or not ai_power: return None
            return (perfect if hard_active else worst)(text(board), "O")
        def menu():
            global ai_power, hard_active, game_over
            ai_power = 5; hard_active = input(); game_over = True
    """
    assert flags_of(loaded(program(tmp_path, code), "best_move"))["set"] == ["game_over=false"]


def test_a_native_signature_that_wants_another_empty_cell_gets_it(tmp_path):
    code = """
        def move(board: str, player: str) -> int:
            return board.index(" ")
    """
    (tmp_path / "engine.py").write_text(textwrap.dedent(code))
    assert flags_of(loaded(tmp_path / "engine.py"))["empty"] == '" "'


@pytest.mark.full
def test_an_engine_that_counts_the_marks_is_not_given_the_first_move_as_o(tmp_path):
    code = """
        def best_move(board):
            return perfect(text(board), "X" if board.count("X") == board.count("O") else "O")
    """
    assert_plays_like_minimax(loaded(program(tmp_path, code)))


PRODUCTS = """
BLANK, {first}, {second} = 2, 3, 5
LINES = [(0,1,2),(3,4,5),(6,7,8),(0,3,6),(1,4,7),(2,5,8),(0,4,8),(2,4,6)]
def best_move(board, player):
    for mark in (player, {first} + {second} - player):
        for a, b, c in LINES:
            if board[a] * board[b] * board[c] == mark * mark * BLANK:
                return next(cell for cell in (a, b, c) if board[cell] == BLANK)
    return board.index(BLANK)
"""


def test_marks_of_the_files_own_are_used_and_made_up_ones_refute_nothing(tmp_path):
    path = tmp_path / "engine.py"
    path.write_text(PRODUCTS.format(first="CROSS", second="NOUGHT"))
    assert flags_of(loaded(path))["marks"] == "3,5"
    path.write_text(PRODUCTS.format(first="RED", second="BLUE"))
    with pytest.raises(ValueError, match="cannot confirm"):
        loaded(path, calling={"board": "flat", "empty": "2", "args": "board,me"})


@pytest.mark.full
def test_a_weak_engine_is_judged_if_its_source_leaves_one_call(tmp_path):
    code = """
        def choose(board, side):
            beside_the_rival = (c for c in range(1, 9) if board[c] == 0 and board[c - 1] == -side)
            return next(beside_the_rival, board.index(0))
    """
    path = tmp_path / "engine.py"
    path.write_text(textwrap.dedent(code))
    flags = flags_of(loaded(path))
    assert (flags["marks"], flags["plays"], flags["args"]) == ("1,-1", "both", "board,me")
    path.write_text(textwrap.dedent(code) + "def best_move(state): return state.best()")
    with pytest.raises(ValueError, match="cannot confirm"):
        loaded(path, calling={"board": "flat", "empty": "0"})


@pytest.mark.parametrize(
    ("returned", "answer"),
    first_in_ci(("0.5, cell", "cell@return:1"), ("divmod(cell, 3)", "row-col")),
)
def test_a_typed_move_that_returns_more_than_a_cell_is_read_so(tmp_path, returned, answer):
    code = f"""
        def move(board: str, player: str):
            cell = perfect(board, player)
            return {returned}
    """
    found = loaded(write(tmp_path, code))
    assert flags_of(found)["answer"] == answer
    assert_plays_like_minimax(found)


def test_a_value_with_no_clue_for_it_refutes_nothing(tmp_path):
    code = """
        board = [" "] * 9
        def respond(last):
            board[last] = "X"
            return perfect(text(board), "O")
    """
    with pytest.raises(ValueError, match=r"cannot confirm|No move function"):
        loaded(program(tmp_path, code), calling={"board": "flat", "marks": "X,O", "plays": "O"})


@pytest.mark.full
def test_a_move_that_wants_a_flag_or_an_enum_is_not_native(tmp_path):
    code = "def move(board: str, is_x): return perfect(board, 'X' if is_x else 'O')"
    assert_plays_like_minimax(loaded(write(tmp_path, code)))
    code = """
        import enum
        Mark = enum.Enum("Mark", "X O")
        def move(board: str, player: Mark): return perfect(board, "X" if player is Mark.X else "O")
    """
    with pytest.raises(ValueError, match="add this native form"):
        loaded(write(tmp_path, code), "move")


@pytest.mark.full
def test_an_export_that_wraps_a_function_of_its_name_is_the_one_judged(tmp_path):
    code = """
        function move(board, player) { return bests(board, player)[0]; }
        exports.move = (board, player) => move(board, player) || board.lastIndexOf(".");
    """
    assert by_position(write(tmp_path, code, "engine.js")).sides["O"].counterexample.kind == "loss"


def test_the_files_own_blank_board_comes_before_one_that_suits_the_engine(tmp_path):
    code = """
        board = ["-"] * 9
        def best_move(board):
            if board.count("-") > 5: return next(c for c in range(9) if board[c] == "-")
            return perfect("".join(m if m in ("X", "O") else "." for m in board), "O")
    """
    result = by_position(f"{write(tmp_path, code)}:best_move")
    assert (result.verdict, "empty -," in result.label.reading) == ("refuted", True)


@pytest.mark.full
def test_a_native_move_that_ignores_its_side_is_not_called_more_kindly(tmp_path):
    path = write(tmp_path, "def move(board, player): return perfect(board, 'X')")
    assert by_position(path).sides["O"].counterexample.kind == "loss"


def test_a_native_move_that_counts_from_one_is_off_by_one(tmp_path):
    code = "def move(board: str, player: str) -> int: return perfect(board, player) + 1"
    assert by_position(write(tmp_path, code)).sides["O"].counterexample.kind == "illegal"


def test_a_native_signature_under_any_name_gets_the_players_own_mark(tmp_path):
    code = "def reply(board, player): return perfect(board, 'XO'.replace(player, ''))"
    found = loaded(write(tmp_path, code))
    assert (found.label.call, found.label.adapter, found.rivals) == ("(board, player)", None, [])


def test_a_parameter_that_is_named_for_the_opponent_gets_that_mark(tmp_path):
    code = "def move(board, human): return perfect(board, 'XO'.replace(human, ''))"
    assert_plays_like_minimax(loaded(write(tmp_path, code)))


@pytest.mark.parametrize(
    ("parameters", "check", "args"),
    [
        ("depth", "depth + 1 == 1", "board,0"),
        ("free_cells", "free_cells == free(text(board))", "board,free"),
        ("n", "n >= 9", "board,9"),
        ("*, depth: int, flag=False", "depth > 0", "board,9"),
    ],
)
def test_a_parameter_gets_what_its_name_and_its_use_ask_for(tmp_path, parameters, check, args):
    code = f"""
        def best_move(board, {parameters}):
            assert {check}
            return perfect(text(board), "O")
    """
    found = loaded(program(tmp_path, code), "best_move", calling={"board": "flat", "empty": " "})
    assert flags_of(found)["args"] == args


@pytest.mark.full
def test_code_that_does_not_run_leaves_a_default_as_it_is_and_the_call_says_so(tmp_path):
    code = """
        def best_move(board, mark, depth=6):
            return (perfect if board.count(" ") <= depth else worst)(text(board), mark)
        if __name__ == "__main__": best_move([" "] * 9, "X", depth=9)
    """
    result = by_position(program(tmp_path, code), calling={"board": "flat", "empty": " "})
    assert (result.verdict, result.label.call) == ("refuted", "(board, me)")
