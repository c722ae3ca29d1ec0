"""The adapter that ttt writes: what it passes and reads, and the file that `--out` saves."""

import json
import shutil
import subprocess
from types import SimpleNamespace

import pytest

from tests.readings import assert_plays_like_minimax, by_position, loaded
from tests.support import MINIMAX_LINES, SAMPLES, need_program, run_here, write
from ttt._formats.adapter import adapter_file, parse_adapter
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import Adapter
from ttt._subjects.functions.adapters import in_javascript, in_python
from ttt._subjects.functions.adapters.plan import Plan
from ttt._subjects.functions.calls import Call, token
from ttt._subjects.runtimes.protocol import Function

FIRST_FREE_AS_X = (83, 16, 58, 0)
BOARD, CELL = "X...O...X", 5  # O is to move. The cell is in row 1 and column 2
CALL = Call("pick", "flat", "-", ("X", "O"), "both", ("board",))
CELLS = [*"X---O---X"]
ROWS = [CELLS[:3], CELLS[3:6], CELLS[6:]]
AWKWARD = "'\"\\\n`${x}{x} */ # \u2028"
NODE_SCRIPT = """
const cases = JSON.parse(require("fs").readFileSync(0, "utf8"));
Promise.all(cases.map(async ([source, name, answer, board]) => {
  let given;
  const engine = { [name]: (...args) => { given = structuredClone(args); return answer; } };
  const run = new Function("engine", "finished", source + "return move;");
  return [await run(engine, (value) => value)(board, "O"), given];
})).then((found) => console.log(JSON.stringify(found)));
"""

# Each case has the fields of the call, its answer, the arguments due, and the adapter's move.
BOARDS = [
    ({"board": "flat"}, CELLS),
    ({"board": "rows"}, ROWS),
    ({"board": "string"}, "X---O---X"),
    ({"board": "string-rows"}, ["X--", "-O-", "--X"]),
    ({"board": "keypad"}, ["-", *CELLS]),
    ({"board": "dict-text"}, dict(zip("123456789", CELLS, strict=True))),
    ({"empty": "index1"}, ["X", 2, 3, 4, "O", 6, 7, 8, "X"]),
    ({"empty": "digit"}, [*"X123O567X"]),
    ({"plays": "X"}, [*"O---X---O"]),
    ({"empty": token(AWKWARD)}, [cell.replace("-", AWKWARD) for cell in CELLS]),
]
ANSWERS = [
    ("cell", "5"),
    ("cell1", 6),
    ("row-col", [1, 2]),
    ("col-row1", [3, 2]),
    ("cell@return:01", [0, 5]),
    ("row-col@return:r+c", {"r": 1, "c": 2}),
    ("cell@return:" + AWKWARD, {AWKWARD: 5}),
    ("board", [*"X---OO--X"]),
]
NO_CELL = [("cell", 9), ("cell1", 0), ("row-col", [0, 5]), ("row-col", None), ("board", CELLS)]
NO_CELL += [("board", [*"X---OX--X"]), ("board", [*"XO--OO--X"]), ("cell", True)]
ROLES = {"me": "O", "other": "X", "is-x": False, "empties": 6, "filled": 3, "9": 9}
ROLES |= {"free": [1, 2, 3, 5, 6, 7], token(AWKWARD): AWKWARD}
KEYS = [*"abcde", AWKWARD, *"ghi"]
CASES = [
    *((fields, CELL, [board], CELL) for fields, board in BOARDS),
    *(({"answer": form}, answer, [CELLS], CELL) for form, answer in ANSWERS),
    *(({"answer": form}, answer, [CELLS], None) for form, answer in NO_CELL),
    ({"args": tuple(ROLES)}, CELL, [*ROLES.values()], CELL),
    ({"board": "dict:" + ",".join(KEYS)}, AWKWARD, [dict(zip(KEYS, CELLS, strict=True))], CELL),
    ({"board": "keypad", "answer": "board"}, [*"-X---OO--X"], [["-", *CELLS]], CELL),
    ({"answer": "cells1"}, 6, [CELLS], None),
    ({"function": AWKWARD}, CELL, [CELLS], CELL),
    ({"function": "class"}, CELL, [CELLS], CELL),
]


def plan_of(fields):
    call = CALL._replace(**fields)
    return Plan(call, Function(call.function), Game(), {})


def in_python_here(fields, answer):
    given, plan = [], plan_of(fields)
    pick = {plan.call.function: lambda *args: given.extend(args) or answer}
    names = {"engine": SimpleNamespace(**pick)}
    exec(in_python.adapter(plan), names)
    return names["move"](BOARD, "O"), given


def cell_or_none(move):
    """Text is what an adapter gives for an answer that names no cell."""
    return None if isinstance(move, str) else move


def test_a_python_adapter_passes_and_reads_what_the_call_says():
    for fields, answer, arguments, cell in CASES:
        move, given = in_python_here(fields, answer)
        assert (cell_or_none(move), given) == (cell, arguments), fields


def test_a_javascript_adapter_does_the_same():
    plans = [(plan_of(fields), answer) for fields, answer, *_ in CASES]
    sent = [(in_javascript.adapter(p), p.call.function, answer, BOARD) for p, answer in plans]
    command = [need_program("node"), "-e", NODE_SCRIPT]
    output = subprocess.check_output(command, input=json.dumps(sent), encoding="utf-8")
    for (fields, _, arguments, cell), (move, given) in zip(CASES, json.loads(output), strict=True):
        assert (cell_or_none(move), given) == (cell, arguments), fields


@pytest.mark.parametrize(
    ("shape", "board"),
    [
        ("tuple", tuple(CELLS)),
        ("tuple-rows", tuple(map(tuple, ROWS))),
        ("dict0", dict(enumerate(CELLS))),
        ("dict-pairs1", {(cell // 3 + 1, cell % 3 + 1): CELLS[cell] for cell in range(9)}),
    ],
)
def test_boards_that_only_python_has(shape, board):
    assert in_python_here({"board": shape}, CELL) == (CELL, [board])


def test_a_list_of_cells_is_a_choice_of_moves():
    assert in_python_here({"answer": "cells1"}, [2, 6])[0] == {1, 5}


ON_A_LIST = {"board": "flat", "empty": " ", "marks": "X,O", "plays": "both", "answer": "cell"}
ENGINES = {
    "my  game.py": """
        def best_move(board, mark, depth=9):
            return (perfect if depth == 9 else worst)("".join(board).replace(" ", "."), mark)
    """,
    "readline.js": """
        function best_move(board, mark, depth = 9) {
          const text = board.join("").replaceAll(" ", ".");
          return depth === 9 ? bests(text, mark)[0] : worst(text, mark);
        }
    """,
}


@pytest.mark.full
@pytest.mark.parametrize("name", ENGINES)
def test_a_proof_holds_of_the_saved_adapter_until_an_edit_weakens_it(workdir, name):
    path, calling = write(workdir, ENGINES[name], name), ON_A_LIST | {"args": "board,me"}
    first = by_position(f"{name}:best_move", "X", calling=calling, out="out")
    saved = workdir / "out" / f"adapter{path.suffix}"
    again = by_position(saved, "X")
    assert first.sides["X"].lines == again.sides["X"].lines == MINIMAX_LINES["X"]
    assert (again.verdict, again.notes) == ("proved", ())
    edited = saved.read_text().replace("(state, me)", "(state, me, 1)")
    saved.write_text(edited)
    assert by_position(saved, "X", out="out").verdict == "refuted"
    assert saved.read_text() == edited


FIRST_FREE = {
    "py": {"board": "rows", "empty": "0", "args": "", "answer": "row-col", "set": ["grid=board"]},
    "js": {"board": "flat", "empty": '""', "args": "me", "answer": "board@board"},
}


@pytest.mark.parametrize("suffix", FIRST_FREE)
def test_a_saved_adapter_is_run_and_is_not_lost(workdir, suffix):
    shutil.copy(SAMPLES / "adapter-1" / f"first_free.{suffix}", workdir)
    engine, saved = f"first_free.{suffix}:pick", workdir / "out" / f"adapter.{suffix}"
    calling = {"marks": "X,O", "plays": "both"} | FIRST_FREE[suffix]
    first = by_position(engine, "X", calling=calling, out="out")
    again = by_position(saved, "X", out="out")
    assert first.sides["X"].lines == again.sides["X"].lines == FIRST_FREE_AS_X
    edited = saved.read_text() + "\n\n"
    saved.write_text(edited)
    with pytest.raises(BadInput, match="is not as ttt wrote it"):
        by_position(engine, "X", calling=calling, out="out")
    assert saved.read_text() == edited


def test_a_native_move_needs_no_adapter(tmp_path):
    found = loaded(write(tmp_path, "def move(board, player): return perfect(board, player)"))
    assert (found.label.adapter, found.launch.load.adapter) == (None, "")


def test_an_edit_can_build_a_class_that_needs_arguments(tmp_path):
    code = """
        class Bot:
            def __init__(self, mark): self.mark = mark
            def choose(self, board): return perfect(board, self.mark)
    """
    write(tmp_path, code)
    (tmp_path / "adapter.py").write_text(
        "# ttt-adapter 1 for engine.py\n"
        "def move(board, player): return engine.Bot(player).choose(board)\n"
    )
    assert_plays_like_minimax(loaded(tmp_path / "adapter.py"))


@pytest.mark.parametrize("name", ["adapter.py", "adapter.js"])
def test_version_1_is_still_read(name):
    """Never write these samples again with a later ttt."""
    assert by_position(SAMPLES / "adapter-1" / name, "X").sides["X"].lines == FIRST_FREE_AS_X


@pytest.fixture
def sample(workdir):
    shutil.copytree(SAMPLES / "adapter-1", workdir, dirs_exist_ok=True)
    return workdir / "adapter.py"


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: ("import math\n" + text).encode("utf-8-sig"),
    ],
    ids=["by Notepad", "with a line above the first"],
)
def test_an_adapter_is_read_as_editors_save_it(sample, resave):
    sample.write_bytes(resave(sample.read_text()))
    with loaded(sample).pool(seed=0) as pool:
        assert pool.play("O", BOARD).cells == (1,)


@pytest.mark.parametrize(
    ("old", "new", "flags", "words"),
    [
        ("adapter 1", "adapter 2", [], "has format 2, and this ttt reads 1"),
        ("first_free.py", "gone.py", [], "is for gone.py, which is not there"),
        ("def move", "def moves", [], "no function move"),
        ("def move(", "def move(,", [], "syntax error"),
        ("", "", ["--board=flat"], "Edit it instead"),
    ],
)
def test_an_adapter_that_cannot_be_run_is_bad_input(sample, old, new, flags, words):
    sample.write_text(sample.read_text().replace(old, new))
    refused = run_here("verify", sample, *flags)
    assert (refused.returncode, words in refused.stderr) == (2, True), refused.stderr


def test_a_slip_in_the_adapter_does_not_refute_the_engine(sample):
    sample.write_text(sample.read_text().replace("engine.pick()", "engine.pick(1)"))
    side = by_position(sample, "X").sides["X"]
    assert (side.verdict, "its adapter" in side.reason) == ("inconclusive", True)


@pytest.mark.parametrize("suffix", [".py", ".js"])
def test_the_name_of_the_users_file_stays_within_the_first_line(tmp_path, suffix):
    adapter = Adapter("the source", str(tmp_path / f"a\nb\rc\u2028d{suffix}"))
    name, text = adapter_file(adapter, tmp_path)
    assert (name, text.splitlines()[2:]) == (f"adapter{suffix}", ["", "the source"])
    with pytest.raises(BadInput, match="Mend its first line"):
        parse_adapter(text, tmp_path / name)


A_CLASS_WITH_ARGUMENTS = """
    class Bot:
        def __init__(self, {parameters}):
            self.play = lambda board: (perfect if {is_strong} else worst)(board, mark)
        def choose_move(self, board):
            return self.play("".join(cell if cell in "XO" else "." for cell in board))
    BLANK = [" "] * 9
"""


def test_a_class_is_built_with_its_mark(tmp_path):
    code = A_CLASS_WITH_ARGUMENTS.format(parameters="mark", is_strong=True)
    result = by_position(f"{write(tmp_path, code)}:Bot.choose_move", "both")
    assert {mark: side.lines for mark, side in result.sides.items()} == MINIMAX_LINES


def test_a_level_that_a_class_needs_is_never_guessed_but_can_be_given(tmp_path):
    code = A_CLASS_WITH_ARGUMENTS.format(parameters="mark, level", is_strong="level > 1")
    path = write(tmp_path, code)
    with pytest.raises(BadInput, match="No move function"):
        loaded(path, "Bot.choose_move")
    given = by_position(f"{path}:Bot.choose_move", "X", calling={"args": "me,2,board"})
    assert given.verdict == "proved"
