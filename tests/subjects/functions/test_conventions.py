"""Finding out how to call an engine: each convention alone, and all of them combined."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.readings import assert_plays_like_minimax, loaded
from tests.support import MINIMAX_LINES, lines_of, offered_commands, quick, run_here, write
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
    result = quick(path, side="both", function=True)
    assert (result.verdict, lines_of(result)) == ("proved", MINIMAX_LINES)


# Between them these have every convention, so that CI needs few processes.
MIXED = [
    ("flat", "' '", MARKS[0], "mark", "cell", False),
    ("rows", "None", MARKS[0], "alone", "row, column", False),
    ("keypad", "''", MARKS[1], "fixed", "from one", False),
    ("dict", "'-'", MARKS[0], "depth", "changes it", True),
    ("pairs", "0", MARKS[2], "window", "column, row", False),
    ("numpy", "0", MARKS[3], "flag", "with score", False),
    ("string", "'_'", MARKS[0], "mark", "new board", False),
    ("flat", "i", MARKS[0], "mark", "dict", False),
    ("flat", "i + 1", MARKS[0], "fixed", "score first", False),
    ("flat", "str(i + 1)", MARKS[0], "mark", "global", False),
    ("flat", "' '", MARKS[0], "alone", "object", True),
]


@pytest.mark.parametrize("style", MIXED, ids=lambda style: " ".join(map(str, style)))
def test_each_convention_is_read(tmp_path, style):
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
    @settings(max_examples=15)
    @given(STYLES)
    def is_read(style):
        assert_plays_like_minimax(loaded(written_in(tmp_path, style)))

    is_read()


def test_a_guess_that_the_probes_reject_cannot_refute_but_its_flags_can(workdir):
    (workdir / "weak.py").write_text("def computer_move(board):\n    return board.index(' ')\n")
    refused = run_here("verify", "--function", "weak.py")
    assert refused.returncode == 2
    assert "cannot confirm" in refused.stderr
    told = run_here(*offered_commands(refused.stderr)[0], "--checks", "exhaustive")
    assert told.returncode == 1
    assert "83 lines won, 16 drawn, 58 lost" in told.stdout


def test_two_engines_in_one_file_are_not_chosen_between(workdir):
    code = """
        def text(cells): return "".join(cells).replace(" ", ".")
        def hard_move(board, mark): return perfect(text(board), mark)
        def other_move(board, mark): return bests(text(board), mark)[-1]
    """
    write(workdir, code)
    refused = run_here("verify", "--function", "engine.py")
    assert refused.returncode == 2
    named = {command[1] for command in offered_commands(refused.stderr)}
    assert named >= {"engine.py:hard_move", "engine.py:other_move"}


def test_the_outer_function_is_judged_and_not_its_perfect_helper(tmp_path):
    code = """
        def computer_move(board, mark):
            text = "".join(board).replace(" ", ".")
            return free(text)[0] if text.count(".") > 6 else perfect(text, mark)
    """
    result = quick(write(tmp_path, code), function=True)
    assert (result.engine.rpartition(":")[2], result.verdict) == ("computer_move", "refuted")


def test_a_native_engine_that_ignores_its_side_is_not_read_more_kindly(tmp_path):
    path = write(tmp_path, "def move(board, player): return perfect(board, 'X')")
    assert quick(path).verdict == "refuted"


def test_the_depth_that_the_program_itself_passes_is_used(tmp_path):
    code = """
        def best_move(board, mark, depth):
            text = "".join(board).replace(" ", ".")
            return perfect(text, mark) if text.count(".") <= depth else free(text)[0]
        if __name__ == "__main__":
            print(best_move([" "] * 9, "X", 6))
    """
    result = quick(write(tmp_path, code), function=True)
    assert result.verdict == "refuted"
    assert "best_move(board, me, 6)" in result.label.reading


def test_a_global_board_and_its_game_over_flag_are_set_for_each_move(tmp_path):
    code = """
        board, game_over = [" "] * 9, False
        def computer_turn():
            global game_over
            if not game_over:
                board[perfect("".join(board).replace(" ", "."), "O")] = "O"
                game_over = any(board[a] == board[b] == board[c] == "O" for a, b, c in LINES)
    """
    assert_proved(write(tmp_path, code))


def test_an_engine_on_its_own_state_class_gets_a_skeleton(workdir):
    (workdir / "own.py").write_text("def best_move(state):\n    return state.legal_moves()[0]\n")
    refused = run_here("verify", "--function", "own.py")
    assert refused.returncode == 2
    assert "def move(board: str, player: str)" in refused.stderr
    assert "best_move(state)" in refused.stderr


def test_a_function_that_writes_files_is_not_probed(workdir):
    (workdir / "notes.py").write_text("def save(name):\n    open(name, 'w').close()\n")
    assert run_here("verify", "--function", "notes.py").returncode == 2
    assert [path.name for path in workdir.iterdir()] == ["notes.py"]


@pytest.mark.parametrize(
    "calling",
    [
        {"board": "cube"},
        {"answer": "guess"},
        {"marks": "X"},
        {"marks": "X,O", "plays": "Z"},
        {"set": ("oops",)},
        {"shape": "flat"},
    ],
)
def test_bad_flags_are_refused(tmp_path, calling):
    with pytest.raises(ValueError, match=next(reversed(calling))):
        quick(write(tmp_path, ""), calling=calling)


def test_one_flag_overrides_its_part_and_the_rest_is_inferred(tmp_path):
    code = "def pick(mark, cells): return perfect(''.join(cells).replace('~', '.'), mark)"
    found = loaded(write(tmp_path, code), calling={"empty": "~", "args": "me,board"})
    assert found.reading.function == "pick"
    assert_plays_like_minimax(found)


HELPER = """
def best_move(board, mark): return perfect("".join(board).replace(" ", "."), mark)
def any_move(board): return board.index(" ")
"""


@pytest.mark.parametrize(
    ("code", "offered"),
    [
        ("def computer_move(board): return best_move(board, 'O') % 3 * 3", ":computer_move"),
        ("def computer_move(board): return best_move(board)", ":computer_move"),
        (
            "def rival(board): return best_move(board, 'O') if board[9:] else any_move(board)",
            ":rival",
        ),
        ("if __name__ == '__main__': any_move([' '] * 9)", ":any_move"),
        (
            "def ai_move(board, skill):\n"
            "    return any_move(board) if skill == 'easy' else best_move(board, 'O')",
            '"easy"',
        ),
        (
            "def ai_move(board, turn):\n"
            "    return any_move(board) if turn == 1 else best_move(board, 'O')",
            "board,filled",
        ),
    ],
)
def test_a_perfect_helper_does_not_hide_the_weak_engine_around_it(tmp_path, code, offered):
    with pytest.raises(ValueError, match="play differently") as refusal:
        loaded(write(tmp_path, HELPER + code))
    assert offered in str(refusal.value)


@pytest.mark.parametrize(("default", "passed"), [(9, 6), (6, 9)])
def test_the_programs_own_argument_comes_before_the_default(tmp_path, default, passed):
    code = f"""
        def best_move(board, mark, depth={default}):
            text = "".join(board).replace(" ", ".")
            return perfect(text, mark) if text.count(".") <= depth else free(text)[0]
        if __name__ == "__main__":
            best_move([" "] * 9, "X", depth={passed})
    """
    assert loaded(write(tmp_path, code)).reading.args == ("board", "me", str(passed))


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
    assert_proved(write(tmp_path, code))


@pytest.mark.full
def test_a_reading_is_found_on_a_bigger_board(tmp_path):
    code = """
        from ttt._model.game import Game
        from ttt.engine import move as solve
        def best_move(rows, mark):
            text = "".join(cell or "." for row in rows for cell in row)
            return divmod(solve(text, mark, Game(4, 3, 3)), 4)
    """
    (tmp_path / "wide.py").write_text(textwrap.dedent(code))
    reading = loaded(tmp_path / "wide.py", game=Game(4, 3, 3)).reading
    assert (reading.board, reading.plays, reading.answer) == ("rows", "both", "row-col")


def test_a_slow_start_is_waited_for_and_a_hang_is_inconclusive(tmp_path):
    code = """
        @cache
        def table(): return sum(1 for _ in range(6_000_000))
        def computer_move(board):
            text = "".join(board).replace(" ", ".")
            while not table(): pass
            return perfect(text, "O")
    """
    how = {"calling": {"board": "flat", "empty": " ", "marks": "X,O", "plays": "O"}}
    assert_plays_like_minimax(loaded(write(tmp_path, code), "computer_move", **how))
    hangs = write(tmp_path, code.replace("not table()", "True"))
    assert quick(f"{hangs}:computer_move", timeout=0.5, **how).verdict == "inconclusive"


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


def test_an_option_needs_a_parameter(tmp_path):
    path = write(tmp_path, "def move(board, player, depth=1): return perfect(board, player)")
    assert loaded(path, options={"depth": 6}).reading.args == ("board", "me", "6")
    with pytest.raises(ValueError, match="no parameter 'dept'"):
        loaded(path, options={"dept": 6})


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
    assert loaded(tmp_path / "engine.js").reading.board == "flat"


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
    assert found.reading.function == "computerMove"
    assert_plays_like_minimax(found)


def test_a_list_is_not_taken_for_a_dict_that_plays_no_better(tmp_path):
    code = """
        def best_move(board):
            text = "".join(board[cell] for cell in range(9)).replace(" ", ".")
            wins = [cell for cell in free(text) if gain(text, cell, "O") == text.count(".")]
            return (wins or free(text))[0 if " " in board else -1]
    """
    flags = {"empty": " ", "marks": "X,O", "plays": "O"}
    assert loaded(write(tmp_path, code), "best_move", calling=flags).reading.board == "flat"
