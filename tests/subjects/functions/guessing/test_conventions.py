"""Finding out how to call an engine: each convention alone, and all of them combined."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.readings import assert_plays_like_minimax, by_position, flags_of, loaded
from tests.support import MINIMAX_LINES, lines_of, write
from ttt._model.game import Game

ROWS = "[cells[i : i + 3] for i in (0, 3, 6)]"
# How the engine reads the cells, writes one, and builds a board from cells.
BOARDS = {
    "flat": ("board[i]", "board[cell] = mine", "cells"),
    "rows": ("board[i // 3][i % 3]", "board[cell // 3][cell % 3] = mine", ROWS),
    "keypad": ("board[i + 1]", "board[cell + 1] = mine", "[cells[0], *cells]"),
    "dict": ("dict(board)[i + 1]", "board[cell + 1] = mine", "dict(enumerate(cells, 1))"),
    "pairs": (
        "dict(board)[divmod(i, 3)]",
        "board[divmod(cell, 3)] = mine",
        "{divmod(i, 3): m for i, m in enumerate(cells)}",
    ),
    "numpy": (
        "board.flatten()[i]",
        "board[divmod(cell, 3)] = mine",
        f"__import__('numpy').array({ROWS})",
    ),
    "string": ("board.strip('\\n')[i]", None, "''.join(cells)"),
}
EMPTIES = ["' '", "''", "'-'", "'_'", "0", "None", "i", "i + 1", "str(i + 1)"]
MARKS = [("'X'", "'O'"), ("'x'", "'o'"), ("1", "2"), ("1", "-1")]
ARGUMENTS = {
    "alone": ("board", "mine = A if cells.count(A) == cells.count(B) else B"),
    "fixed": ("board", "mine = B"),
    "mark": ("board, mark", "mine = mark"),
    "depth": ("board, depth, mark", "mine = mark; assert depth > 0"),
    "window": ("board, mark, alpha, beta", "mine = mark; assert alpha < beta"),
    "flag": ("board, is_maximizing", "mine = A if is_maximizing else B"),
}
ANSWERS = {
    "cell": "return cell",
    "from one": "return cell + 1",
    "row, column": "return divmod(cell, 3)",
    "column, row": "return cell % 3, cell // 3",
    "with score": "return [cell // 3, cell % 3, 0]",
    "score first": "return 0, cell",
    "dict": "return {'score': 0, 'index': cell}",
    "object": "return types.SimpleNamespace(row=cell // 3, col=cell % 3)",
    "new board": "cells[cell] = mine; return BUILD",
    "changes it": "WRITE",
    "global": "global choice; choice = cell",
}
PARTS = ("board", "empty", "marks", "arguments", "answer", "method")
TEMPLATE = """
import types
A, B = {marks}
choice = None
{head}
    cells = [{read} for i in range(9)]
    {whose}
    theirs = B if mine == A else A
    assert all(cells[i] in (mine, theirs, {empty}) for i in range(9))
    text = "".join("X" if m == mine else "O" if m == theirs else "." for m in cells)
    cell = max(free(text), key=lambda c: gain(text, c, "X"))
    {answer}
"""


def possible(style):
    letters = style["marks"][0].startswith("'")
    if style["board"] == "string":
        return letters and len(style["empty"]) == 3 and style["answer"] != "changes it"
    if style["board"] == "numpy":
        return style["empty"] in (["' '", "''", "'-'", "'_'"] if letters else ["0"])
    return letters or style["empty"] not in ("i", "i + 1")


def written_in(folder, style):
    read, change, build = BOARDS[style["board"]]
    parameters, whose = ARGUMENTS[style["arguments"]]
    head = f"def best_move({parameters}):"
    if style["method"]:
        head = f"class Computer:\n  def choose(self, {parameters}):"
    answer = ANSWERS[style["answer"]].replace("BUILD", build).replace("WRITE", change or "")
    marks = ", ".join(style["marks"])
    parts = {"read": read, "whose": whose, "empty": style["empty"], "answer": answer}
    path = write(folder, TEMPLATE.format(head=head, marks=marks, **parts))
    # The helpers are renamed so that the file has one engine.
    code = path.read_text()
    path.write_text("\n".join(line for line in code.split("\n") if "(b, p):" not in line))
    return path


def assert_proved(path):
    result = by_position(path, side="both", function=True)
    assert (result.verdict, lines_of(result)) == ("proved", MINIMAX_LINES)


QUICK_TO_FIND = [
    ("rows", "None", MARKS[0], "alone", "row, column", False),
    ("dict", "'-'", MARKS[0], "depth", "changes it", True),
    ("string", "'_'", MARKS[0], "mark", "new board", False),
]
# Between them these have every convention.
MIXED = [
    *QUICK_TO_FIND,
    ("flat", "' '", MARKS[0], "mark", "cell", False),
    ("keypad", "''", MARKS[1], "fixed", "from one", False),
    ("pairs", "0", MARKS[2], "window", "column, row", False),
    ("numpy", "0", MARKS[3], "flag", "with score", False),
    ("flat", "i", MARKS[0], "mark", "dict", False),
    ("flat", "i + 1", MARKS[0], "fixed", "score first", False),
    ("flat", "str(i + 1)", MARKS[0], "mark", "global", False),
    ("flat", "' '", MARKS[0], "alone", "object", True),
]


@pytest.mark.parametrize("style", QUICK_TO_FIND, ids=lambda style: " ".join(map(str, style)))
def test_a_convention_is_found(tmp_path, style):
    assert_plays_like_minimax(loaded(written_in(tmp_path, dict(zip(PARTS, style, strict=True)))))


@pytest.mark.full
@pytest.mark.parametrize("style", MIXED, ids=lambda style: " ".join(map(str, style)))
def test_each_convention_is_proved(tmp_path, style):
    assert_proved(written_in(tmp_path, dict(zip(PARTS, style, strict=True))))


STYLES = st.fixed_dictionaries(
    {
        "board": st.sampled_from(list(BOARDS)),
        "empty": st.sampled_from(EMPTIES),
        "marks": st.sampled_from(MARKS),
        "arguments": st.sampled_from(list(ARGUMENTS)),
        "answer": st.sampled_from(list(ANSWERS)),
        "method": st.booleans(),
    }
).filter(possible)


@pytest.mark.full
def test_conventions_combined(tmp_path):
    @settings(max_examples=15, deadline=None)
    @given(STYLES)
    def is_read(style):
        assert_plays_like_minimax(loaded(written_in(tmp_path, style)))

    is_read()


@pytest.mark.full
def test_a_global_board_and_its_game_over_flag_are_set_for_each_move(tmp_path):
    code = """
        board, game_over = [" "] * 9, False
        def computer_turn():
            global game_over
            if not game_over:
                board[perfect("".join(board).replace(" ", "."), "O")] = "O"
                game_over = any(board[a] == board[b] == board[c] == "O" for a, b, c in LINES)
    """
    result = by_position(write(tmp_path, code), "X")
    assert (result.verdict, result.sides["X"].lines) == ("proved", MINIMAX_LINES["X"])


@pytest.mark.full
def test_marks_that_a_menu_would_set_are_supplied(tmp_path):
    code = """
        human, computer, memo = "X", "O", {}
        def computer_move(board):
            text = "".join("X" if m == computer else "O" if m == human else "." for m in board)
            return memo.setdefault(text, perfect(text, "X"))
        def menu():
            global human, computer, memo
            human, computer = input().split()
            memo = {}
        menu()
    """
    assert_plays_like_minimax(loaded(write(tmp_path, code)))


@pytest.mark.full
def test_a_call_is_found_on_a_bigger_board(tmp_path):
    code = """
        from ttt._model.game import Game
        from ttt.engine import move as solve
        def best_move(rows, mark):
            text = "".join(cell or "." for row in rows for cell in row)
            return divmod(solve(text, mark, Game(4, 3, 3)), 4)
    """
    (tmp_path / "wide.py").write_text(textwrap.dedent(code))
    flags = flags_of(loaded(tmp_path / "wide.py", game=Game(4, 3, 3)))
    assert (flags["board"], flags["plays"], flags["answer"]) == ("rows", "both", "row-col")


SLOW_TO_START = """
    @cache
    def table(): return sum(1 for _ in range(6_000_000))
    def computer_move(board):
        while not table(): pass
        return perfect("".join(board).replace(" ", "."), "O")
"""
ON_A_LIST = {"board": "flat", "empty": " ", "marks": "X,O", "plays": "O"}


def test_a_slow_start_is_waited_for(tmp_path):
    path = write(tmp_path, SLOW_TO_START)
    assert_plays_like_minimax(loaded(path, "computer_move", calling=ON_A_LIST))


def test_a_function_that_hangs_on_every_probe_is_inconclusive(tmp_path):
    path = write(tmp_path, SLOW_TO_START.replace("not table()", "True"))
    side = by_position(f"{path}:computer_move", timeout=0.3, calling=ON_A_LIST).sides["O"]
    assert side.verdict == "inconclusive"
    assert "gave no answer on a nearly full board" in side.reason


def test_a_wrong_winner_function_is_a_note(tmp_path):
    code = """
        def winner(board):
            won = (a for a, b, c in LINES[:-1] if board[a] == board[b] == board[c] != ".")
            return next((board[cell] for cell in won), None)
        def has_won(board, mark):
            return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES)
        def victor(board): return board.winner
        def move(board, player): return perfect(board, player)
    """
    (note,) = loaded(write(tmp_path, code)).notes
    assert note.text.startswith("winner() gives None")
    assert note.board[2] == note.board[4] == note.board[6] != "."


@pytest.mark.full
def test_a_javascript_move_that_writes_into_its_board_is_not_given_a_string(tmp_path):
    code = """
        const LINES = [[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8],[0,4,8],[2,4,6]];
        function search(board, player) {
          let best = { cell: -1, score: 0 };
          for (let cell = 0; cell < 9 && (best.cell < 0 || best.score < 1); cell++) {
            if (board[cell] === "X" || board[cell] === "O") continue;
            board[cell] = player;
            const won = LINES.some((line) => line.every((i) => board[i] === player));
            const next = player === "X" ? "O" : "X";
            const score = won ? 1 : board[cell] !== player ? 0 : -search(board, next).score;
            board[cell] = "";
            if (best.cell < 0 || score > best.score) best = { cell, score };
          }
          return best;
        }
        function move(board, player) { return search(board, player).cell; }
    """
    (tmp_path / "engine.js").write_text(code)
    assert flags_of(loaded(tmp_path / "engine.js"))["board"] == "flat"


@pytest.mark.full
def test_the_handler_of_the_persons_move_is_not_the_engine(tmp_path):
    code = """
        var board = Array(9).fill(""), turns = 0, began = Date.now();
        function computerMove() {
          board[bests(board.map((m) => m || ".").join(""), "O")[0]] = "O";
          turns++;
          document.getElementById("status").textContent = turns + " " + began;
        }
        function playTurn(index) { board[index] = "X"; turns++; computerMove(); }
    """
    found = loaded(write(tmp_path, code, "engine.js"))
    assert flags_of(found)["function"] == "computerMove"
    assert_plays_like_minimax(found)


def test_a_list_is_not_taken_for_a_dict_that_plays_no_better(tmp_path):
    code = """
        def best_move(board):
            text = "".join(board[cell] for cell in range(9)).replace(" ", ".")
            wins = [cell for cell in free(text) if gain(text, cell, "O") == text.count(".")]
            return (wins or free(text))[0 if " " in board else -1]
    """
    flags = {"empty": " ", "marks": "X,O", "plays": "O"}
    assert flags_of(loaded(write(tmp_path, code), "best_move", calling=flags))["board"] == "flat"
