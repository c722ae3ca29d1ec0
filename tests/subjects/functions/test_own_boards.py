"""An engine is not refuted on a board that it can tell from its file's own."""

import pytest

from tests.support import need_program, offered_commands, quick, run_here, write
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
WITH_HOLES = """
    const createBoard = () => {blank};
    function bestMove(board) {{
      const b = Array.from(board, (cell) => cell ?? ".").join("");
      return {is_full} ? free(b)[0] : bests(b, "O")[0];
    }}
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


def with_holes(folder, blank, is_full="board.every((cell) => cell)"):
    need_program("node")
    return write(folder, WITH_HOLES.format(blank=blank, is_full=is_full), "engine.js")


def test_holes_that_change_its_play_are_offered_as_a_reading(tmp_path):
    with pytest.raises(BadInput, match="2 ways") as refusal:
        quick(with_holes(tmp_path, "new Array(9)"))
    sparse, filled = offered_commands(str(refusal.value))
    assert "--board=sparse-flat" in sparse
    codes = [run_here(*each, "--checks=exhaustive").returncode for each in (sparse, filled)]
    assert codes == [1, 0]


@pytest.mark.parametrize(
    ("blank", "is_full"),
    [("new Array(9)", "false"), ("Array(9).fill(null)", "board.every((cell) => cell)")],
    ids=["they change nothing", "they are filled"],
)
def test_harmless_holes_are_no_obstacle(tmp_path, blank, is_full):
    assert quick(with_holes(tmp_path, blank, is_full)).verdict == "proved"


@pytest.mark.parametrize(
    ("blank", "shape", "verdict"),
    [
        ("new Array(9)", "sparse-flat", "proved"),
        ("new Array(9)", "flat", "refuted"),
        ("{}", "sparse-dict0", "proved"),
    ],
)
def test_a_global_board_keeps_its_holes(tmp_path, blank, shape, verdict):
    need_program("node")
    code = """
        const board = BLANK;
        function bestMove() {
          const b = Array.from({ length: 9 }, (_, cell) => board[cell] ?? ".").join("");
          return free(b).some((cell) => cell in board) ? worst(b, "O") : bests(b, "O")[0];
        }
    """.replace("BLANK", blank)
    calling = {"board": shape, "empty": "null", "marks": "X,O", "plays": "O", "args": ""}
    calling |= {"answer": "cell", "set": ["board=board"]}
    engine = f"{write(tmp_path, code, 'engine.js')}:bestMove"
    assert quick(engine, calling=calling).verdict == verdict


@pytest.mark.parametrize(("blank", "shape"), [("[]", "flat"), ("{}", "sparse-dict0")])
def test_a_board_that_is_set_under_two_names_keeps_its_marks(tmp_path, blank, shape):
    need_program("node")
    code = """
        const board = BLANK, cells = board;
        const text = () => Array.from({ length: 9 }, (_, cell) => cells[cell] ?? ".").join("");
        function bestMove() { return bests(text(), "O")[0] }
    """.replace("BLANK", blank)
    calling = {"board": shape, "empty": "null", "marks": "X,O", "plays": "O", "args": ""}
    calling |= {"answer": "cell", "set": ["board=board", "cells=board"]}
    engine = f"{write(tmp_path, code, 'engine.js')}:bestMove"
    assert quick(engine, calling=calling).verdict == "proved"


def test_holes_on_which_it_gives_no_answer_in_time_are_not_ruled_out(tmp_path):
    need_program("node")
    code = """
        const createBoard = () => new Array(9);
        function bestMove(board) {
          while (!board.includes(null)) {}
          return bests(board.map((cell) => cell ?? ".").join(""), "O")[0];
        }
    """
    path = write(tmp_path, code, "engine.js")
    with pytest.raises(BadInput, match="--board=sparse-flat"):
        quick(f"{path}:bestMove", calling={"empty": "null"})


@pytest.mark.parametrize("ending", ["return cell", "board[cell] = 'O'"])
def test_a_dict_of_the_played_cells_alone_is_offered_as_a_reading(tmp_path, ending):
    code = f"""
        def best_move(board):
            b = "".join(board.get(cell) or "." for cell in range(9))
            is_full = len(board) == 9
            cell = (worst if is_full and len(free(b)) > 4 else perfect)(b, "O")
            {ending}
    """
    with pytest.raises(BadInput, match="2 ways") as refusal:
        quick(f"{write(tmp_path, code)}:best_move")
    sparse, filled = offered_commands(str(refusal.value))
    assert "--board=sparse-dict0" in sparse
    codes = [run_here(*each, "--checks=exhaustive").returncode for each in (sparse, filled)]
    assert codes == [0, 1]


@pytest.mark.parametrize("table", ["Map", "WeakMap"])
def test_what_is_kept_under_the_board_object_is_memory(tmp_path, table):
    """A game passes one array from move to move, and ttt passes a new one each time."""
    need_program("node")
    code = f"""
        const turns = new {table}();
        function bestMove(board) {{
          const b = board.map((cell) => cell || ".").join("");
          turns.set(board, (turns.get(board) ?? 0) + 1);
          return turns.get(board) > 1 ? worst(b, "O") : bests(b, "O")[0];
        }}
    """
    side = quick(f"{write(tmp_path, code, 'engine.js')}:bestMove").sides["O"]
    assert (side.verdict, "turns" in side.reason) == ("inconclusive", True)
