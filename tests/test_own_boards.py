"""An engine is not refuted on a board that it can tell from its file's own."""

import pytest

from tests.support import quick, write
from ttt._model.errors import BadInput

BY_IDENTITY = """
    BLANK, HUMAN, COMPUTER = "⬜", "❌", "⭕"
    board = [BLANK] * 9
    def best_move(board):
        seen = ["X" if cell is HUMAN else "O" if cell is COMPUTER else "." for cell in board]
        options = [cell for cell in range(9) if board[cell] == BLANK]
        return max(options, key=lambda cell: gain("".join(seen), cell, "O"))
    def click(square):
        board[square] = HUMAN
        board[best_move(board)] = COMPUTER
"""
THROUGH_A_VIEW = """
    import numpy as np
    board = np.zeros((3, 3), dtype=int)
    cells = board.reshape(9)
    def ai_move(board):
        seen = "".join(".XO"[mark] for mark in cells)
        options = [cell for cell in range(9) if board.flat[cell] == 0]
        return divmod(max(options, key=lambda cell: gain(seen, cell, "O")), 3)
    def clicked(row, column):
        board[row, column] = 1
        board[ai_move(board)] = -1
"""
ON_A_LIST = """
    LINES = {}
    def best_move(board):
        return perfect("".join(board).replace(" ", "."), "O")
    def click(board, square):
        board[square] = "X"
        if " " in board: board[best_move(board)] = "O"
"""
RIM = "[(i, i + 1, (i + 2) % 8) for i in range(0, 8, 2)] + [(i, 8, i + 4) for i in range(4)]"


def test_marks_that_are_compared_with_is_are_the_files_own(tmp_path):
    calling = {"board": "flat", "empty": "⬜", "marks": "❌,⭕", "plays": "⭕", "answer": "cell"}
    engine = f"{write(tmp_path, BY_IDENTITY)}:best_move"
    assert quick(engine, calling=calling).verdict == "proved"


@pytest.mark.parametrize("settings", [[], ["board=board"]])
def test_a_view_of_the_board_is_doubted(tmp_path, settings):
    calling = {"board": "numpy", "empty": "0", "marks": "1,-1", "plays": "-1", "answer": "row-col"}
    engine = f"{write(tmp_path, THROUGH_A_VIEW)}:ai_move"
    side = quick(engine, calling={**calling, "args": "board", "set": settings}).sides["O"]
    assert (side.verdict, "cells" in side.reason) == ("inconclusive", True)


def test_cells_that_are_numbered_round_the_rim_are_refused(tmp_path):
    with pytest.raises(BadInput, match="does not number its cells row by row"):
        quick(f"{write(tmp_path, ON_A_LIST.format(RIM))}:best_move")


def test_a_slip_in_the_winning_lines_is_no_other_numbering(tmp_path):
    path = write(tmp_path, ON_A_LIST.format("[*LINES[:-1], (2, 4, 7)]"))
    assert quick(f"{path}:best_move").verdict == "refuted"


def test_a_blank_that_the_board_starts_out_as_is_left_blank(tmp_path):
    code = """
        import numpy as np
        BLANK = np.zeros(9, dtype=int)
        board = BLANK
        def computer_move():
            if (board == BLANK).all(): return 0
            return perfect("".join(".XO"[mark] for mark in board), "O")
    """
    calling = {"board": "numpy-flat", "empty": "0", "marks": "1,-1", "plays": "-1", "args": ""}
    calling |= {"answer": "cell", "set": ["board=board"]}
    assert quick(f"{write(tmp_path, code)}:computer_move", calling=calling).verdict == "proved"


def test_a_move_that_plays_well_only_on_a_list_is_not_taken_for_native(tmp_path):
    (tmp_path / "engine.py").write_text(
        "from ttt import engine\n"
        "def move(board, player):\n"
        "    if all(board): return [cell in ('X', 'O') for cell in board].index(False)\n"
        "    return engine.move(''.join(cell or chr(46) for cell in board), player)\n"
    )
    with pytest.raises(BadInput, match="--board=flat --empty=null"):
        quick(tmp_path / "engine.py")
