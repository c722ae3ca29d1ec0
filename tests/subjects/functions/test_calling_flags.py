"""Each calling flag fixes one part of the call, and what is left is guessed."""

import pytest

from tests.readings import assert_plays_like_minimax, by_position, flags_of, loaded
from tests.support import SAMPLES, first_in_ci, write
from ttt._model.errors import BadInput

WHOLE_CALL = {"marks": "X,O", "plays": "O", "answer": "cell"}


@pytest.mark.parametrize(
    "calling",
    [
        {"board": "cube"},
        {"answer": "guess"},
        {"answer": "cell@print(1)"},
        {"marks": "X"},
        {"marks": "X,O", "plays": "Z"},
        {"set": ("oops",)},
        {"shape": "flat"},
    ],
)
def test_bad_flags_are_refused(tmp_path, calling):
    with pytest.raises(BadInput, match=next(reversed(calling))):
        by_position(write(tmp_path, ""), calling=calling)


@pytest.mark.parametrize(
    ("engine", "how", "words"),
    [
        ("minimax", {"calling": {"board": "flat"}}, "are for Python and JavaScript files"),
        ("newell-simon", {"game": "4x4:4"}, "plays 3x3:3 only"),
        (None, {"cmd": "true", "options": {"depth": 1}}, "no --option"),
        (str(SAMPLES / "strategy-1.txt"), {"options": {"depth": 1}}, "takes no options"),
    ],
)
def test_flags_that_the_kind_of_engine_has_no_use_for_are_refused(engine, how, words):
    with pytest.raises(BadInput, match=words):
        by_position(engine, **how)


def test_one_flag_overrides_its_part_and_the_rest_is_guessed(tmp_path):
    code = "def pick(mark, cells): return perfect(''.join(cells).replace('~', '.'), mark)"
    found = loaded(write(tmp_path, code), calling={"empty": "~", "args": "me,board"})
    assert flags_of(found)["function"] == "pick"
    assert_plays_like_minimax(found)


def test_an_option_needs_a_parameter(tmp_path):
    path = write(tmp_path, "def move(board, player, depth=1): return perfect(board, player)")
    assert flags_of(loaded(path, options={"depth": 6}))["args"] == "board,me,6"
    with pytest.raises(BadInput, match="no parameter 'dept'"):
        loaded(path, options={"dept": 6})


@pytest.mark.full
def test_an_option_reaches_a_function_that_takes_any_keyword(tmp_path):
    code = """
        def best_move(board, **settings):
            return (perfect if settings["depth"] == 9 else worst)("".join(board), "O")
    """
    assert_plays_like_minimax(loaded(write(tmp_path, code), "best_move", options={"depth": 9}))


@pytest.mark.parametrize(("plays", "side"), first_in_ci(("O", "X"), ("X", "O")))
def test_a_side_that_it_was_never_written_for_is_in_doubt(tmp_path, plays, side):
    path = write(tmp_path, "def pick(board): return None")
    flags = WHOLE_CALL | {"board": "flat", "empty": "0", "args": "board", "plays": plays}
    result = by_position(f"{path}:pick", "both", calling=flags)
    assert (result.sides[plays].verdict, result.sides[side].verdict) == ("refuted", "inconclusive")
    assert f"use --side {plays}" in result.sides[side].reason


@pytest.mark.full
def test_a_view_of_a_global_array_sees_the_board(tmp_path):
    code = """
        import numpy as np
        board = np.zeros((3, 3), dtype=np.int8)
        cells = board.reshape(9)
        def ai_move():
            assert board.itemsize == 1
            return perfect("".join(".XO"[mark] for mark in cells), "O")
    """
    flags = {"board": "numpy", "empty": "0", "marks": "1,-1", "plays": "-1", "answer": "cell"}
    flags |= {"args": "", "set": ["board=board"]}
    assert_plays_like_minimax(loaded(write(tmp_path, code), "ai_move", calling=flags))


def test_a_sparse_dict_has_the_played_cells_alone(tmp_path):
    code = """
        def best_move(board):
            assert None not in board.values()
            board[perfect("".join(board.get(cell, ".") for cell in range(9)), "O")] = "O"
    """
    flags = WHOLE_CALL | {"board": "sparse-dict0", "empty": "null", "args": "board"}
    flags |= {"answer": "board@board"}
    assert_plays_like_minimax(loaded(write(tmp_path, code), "best_move", calling=flags))


@pytest.mark.parametrize(
    ("blank", "shape"), [("new Array(9)", "sparse-flat"), ("{}", "sparse-dict0")]
)
def test_a_global_board_keeps_its_holes_under_both_its_names(tmp_path, blank, shape):
    code = """
        const board = BLANK, cells = board;
        function bestMove() {
          const b = Array.from({ length: 9 }, (_, cell) => cells[cell] ?? ".").join("");
          return free(b).some((cell) => cell in board) ? worst(b, "O") : bests(b, "O")[0];
        }
    """.replace("BLANK", blank)
    flags = WHOLE_CALL | {"board": shape, "empty": "null", "args": ""}
    flags |= {"set": ["board=board", "cells=board"]}
    assert_plays_like_minimax(loaded(write(tmp_path, code, "engine.js"), "bestMove", calling=flags))
