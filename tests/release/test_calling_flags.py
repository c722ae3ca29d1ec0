"""The flags that say how to call an engine."""

import shlex
from pathlib import Path

import pytest

FLAT = "--board flat --empty ' ' --marks X,O --plays O"


@pytest.mark.full
@pytest.mark.parametrize(
    "arguments",
    [
        "in_rows --board rows --empty 0 --marks 1,-1 --plays both --args board,me --answer row-col",
        f"with_score {FLAT} --args board --answer cell@return:1",
        f"with_keys {FLAT} --args board --answer cell@return:index",
        f"row_column_score {FLAT} --args board --answer row-col@return:0+1",
        f"column_row_from_1 {FLAT} --args board --answer col-row1",
        f"from_1 {FLAT} --args board --answer cell1",
        f"as_list {FLAT} --args board --answer cells",
        f"in_place {FLAT} --args board --answer board@board",
        f"into_global {FLAT} --args board --answer cell@choice",
        f"from_global {FLAT} --args '' --set grid=board --answer cell",
    ],
    ids=lambda arguments: arguments.split()[0],
)
def test_each_form_of_answer(cli, arguments):
    assert cli(f"replay styles.py:{arguments} --side O --moves 0,1,3,2").code == 0
    # Exit 0 rules out a fault on the way, so exit 1 here means that it follows the line and loses.
    assert cli(f"replay styles.py:{arguments} --side O --moves 0,1,3,2,6").code == 1


@pytest.fixture
def given(cli):
    """What an engine is given as O on the 2x2 board `.X..`, as Python prints it."""

    def call(board="flat", empty="_", marks="X,O", plays="both", args="board"):
        flags = shlex.join(["--board", board, "--empty", empty, "--marks", marks, "--plays", plays])
        flags += f" --args {args} --answer row-col"
        run = cli(f"replay styles.py:tell --game 2x2 --moves 1 {flags}")
        assert run.code == 0
        return Path("given.txt").read_text()

    return call


@pytest.mark.full
@pytest.mark.parametrize(
    ("shape", "board"),
    [
        ("flat", ["_", "X", "_", "_"]),
        ("rows", [["_", "X"], ["_", "_"]]),
        ("sparse-flat", ["_", "X", "_", "_"]),
        ("sparse-rows", [["_", "X"], ["_", "_"]]),
        ("string", "_X__"),
        ("string-rows", ["_X", "__"]),
        ("tuple", ("_", "X", "_", "_")),
        ("tuple-rows", (("_", "X"), ("_", "_"))),
        ("keypad", ["_", "_", "X", "_", "_"]),
        ("dict", {1: "_", 2: "X", 3: "_", 4: "_"}),
        ("dict0", {0: "_", 1: "X", 2: "_", 3: "_"}),
        ("dict-text", {"1": "_", "2": "X", "3": "_", "4": "_"}),
        ("dict-pairs", {(0, 0): "_", (0, 1): "X", (1, 0): "_", (1, 1): "_"}),
        ("dict-pairs1", {(1, 1): "_", (1, 2): "X", (2, 1): "_", (2, 2): "_"}),
    ],
)
def test_board(given, shape, board):
    assert given(board=shape) == repr((board,))


@pytest.mark.parametrize(
    ("shape", "board"), [("numpy", [[0, 1], [0, 0]]), ("numpy-flat", [0, 1, 0, 0])]
)
def test_numpy_board(given, shape, board):
    numpy = pytest.importorskip("numpy")
    assert given(board=shape, empty="0", marks="1,-1") == repr((numpy.array(board),))


@pytest.mark.parametrize(
    ("empty", "board"),
    [
        ("null", [None, "X", None, None]),
        ('""', ["", "X", "", ""]),
        ("index", [0, "X", 2, 3]),
        ("index1", [1, "X", 3, 4]),
        ("digit", ["0", "X", "2", "3"]),
        ("digit1", ["1", "X", "3", "4"]),
    ],
)
def test_empty(given, empty, board):
    assert given(empty=empty) == repr((board,))


def test_a_board_with_named_cells(cli):
    flags = "--board dict:a,b,c,d --empty _ --marks X,O --plays both --args board --answer cell"
    assert cli(f"replay styles.py:tell_by_name --game 2x2 --moves 1 {flags}").code == 0
    assert Path("given.txt").read_text() == repr(({"a": "_", "b": "X", "c": "_", "d": "_"},))


def test_marks_are_swapped_for_an_engine_that_always_plays_one(given):
    assert given(marks="a,b", plays="a", args="board,me") == repr((["_", "b", "_", "_"], "a"))


def test_args(given):
    words = "board,me,other,empties,filled,free,is-x,is-o,inf,-inf,9,text"
    values = "('_X__', 'O', 'X', 3, 1, [0, 2, 3], False, True, inf, -inf, 9, 'text')"
    assert given(board="string", args=words) == values


def test_args_game_and_default(cli):
    Path("sized.py").write_text(
        "def pick(board, shape, depth=7):\n"
        "    assert (shape.width, shape.height, shape.k, depth) == (3, 3, 3, 7)\n"
        "    return board.index(' ')\n"
    )
    flags = f"{FLAT} --args board,game,default --answer cell"
    assert cli(f"replay sized.py:pick {flags} --side O --moves 0,1").code == 0


def test_play_takes_the_flags(cli):
    assert cli(f"play styles.py:from_1 {FLAT} --args board --answer cell1", "0\n").code == 0
    assert cli(f"play styles.py:from_1 {FLAT} --args board --answer cell", "1\n").code == 1
