"""The function that chooses a program's moves is found by watching, however it is written."""

import builtins
import enum
import json
import sys
import textwrap
from collections import namedtuple

import msgspec
import numpy
import pytest

from tests.support import need_program
from ttt._explaining.fixing.reloads import Reloads
from ttt._explaining.opening import functions_of_program
from ttt._explaining.source import replacing
from ttt._explaining.watching.notes import Note
from ttt._model.arguments import EngineArguments
from ttt._processes.watch import Watch
from ttt._subjects.runtimes.python import call_notes

FULL = pytest.mark.full
# Each program takes the first free cell of LIKED.
EXPECTED = {"X........": 4, "O...X...X": 2, "OXO.XX...": 8, "XOXXO.O.X": 5}


def python_game(body, board='[" "] * 9', take="board[cell] = 'X'", cells="board"):
    loop = f"""
        board = {board}
        for turn in range(5):
            cell = int(input("Cell (1-9): ")) - 1
            {take}
            if turn < 4:
                reply()
            for top in (0, 3, 6):
                print("|".join({cells}[top:top + 3]))
    """
    return {
        "game.py": "LIKED = [4, 0, 2, 8, 6, 1, 3, 5, 7]\n"
        + textwrap.dedent(body)
        + textwrap.dedent(loop)
    }


PLACES_IT = """
    def reply():
        board[next(cell for cell in LIKED if board[cell] == " ")] = "O"
"""
IN_A_GLOBAL = """
    def think(free):
        global choice
        choice = next(cell for cell in LIKED if cell in free and board[cell] == " ") + 1

    def reply():
        think([cell for cell in range(9) if board[cell] == " "])
        board[choice - 1] = "O"
"""
A_NEW_BOARD = """
    def after(cells):
        cell = next(cell for cell in LIKED if cells[cell] == " ")
        return 0, [*cells[:cell], "O", *cells[cell + 1:]]

    def reply():
        board[:] = after(board)[1]
"""
CLASSES = """
    from bots import Bot, Grid

    def reply():
        row, column = Bot(LIKED).choose(board, depth=9 - 2 * turn - 1)
        board.rows[row][column] = -1
"""
BOTS = """
class Grid:
    def __init__(self):
        self.rows = [[0] * 3 for _ in range(3)]

class Bot:
    def __init__(self, liked):
        self.liked = liked
        self.skipped = 0

    def choose(self, grid, depth):
        free = [c for c in self.liked if not grid.rows[c // 3][c % 3]]
        assert depth == len(free)
        return divmod(free[self.skipped % len(free)], 3)
"""
NODE = """
const { Board } = require("./board");
const bot = require("./bot");
const lines = require("readline").createInterface({ input: process.stdin });
const board = new Board();
process.stdout.write("Cell (1-9): ");
lines.on("line", (line) => {
  board.cells[line - 1] = "X";
  if (board.cells.includes(" ")) board.cells[bot.choose(board).index] = "O";
  for (const top of [0, 3, 6]) console.log(board.cells.slice(top, top + 3).join("|"));
  process.stdout.write("Cell (1-9): ");
});
"""
NODE_FILES = {
    "game.js": NODE,
    "board.js": 'class Board { cells = Array(9).fill(" "); }\nmodule.exports = { Board };',
    "bot.js": """const LIKED = [4, 0, 2, 8, 6, 1, 3, 5, 7];
        const choose = (board) => ({ index: LIKED.find((cell) => board.cells[cell] === " ") });
        module.exports = { choose };""",
}
PAGE = """<!doctype html><meta charset="utf-8"><title>Crèche</title>
<style>#grid { display: grid; grid-template-columns: repeat(3, 70px) }
  button { height: 70px }</style>
<div id="grid"></div>
<script type="module">
import { LIKED } from "./liked.js";
const Game = (() => {
  const board = [...Array(9).keys()];
  function reply() {
    setTimeout(() => {
      board[LIKED.find((cell) => board[cell] === cell)] = "O";
      buttons.forEach((each, cell) => (each.textContent = board[cell] === cell ? "" : board[cell]));
    }, 300);
  }
  return { take: (cell) => { if (board[cell] === cell) { board[cell] = "X"; reply(); } } };
})();
const buttons = [...Array(9).keys()].map((cell) => {
  const button = grid.appendChild(document.createElement("button"));
  button.onclick = () => Game.take(cell);
  return button;
});
</script>"""
PAGE_FILES = {"index.html": PAGE, "liked.js": "export const LIKED = [4, 0, 2, 8, 6, 1, 3, 5, 7];"}
WITH_CLASSES = {
    **python_game(
        CLASSES,
        "Grid()",
        "board.rows[cell // 3][cell % 3] = 1",
        "[' XO'[mark] for row in board.rows for mark in row]",
    ),
    "bots.py": BOTS,
}


def watched_in(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    entry = next(iter(files))
    if entry.endswith("html"):
        need_program("chromium")
    if not entry.endswith("py"):
        need_program("node")
    return functions_of_program(EngineArguments(entry), "O", None, Watch(lambda _: None, 2000))


def answers(pool):
    return {board: pool.play("O", board).cells[0] for board in EXPECTED}


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (python_game(IN_A_GLOBAL), ["game.py:reply", "game.py:think"]),
        (NODE_FILES, ["bot.js:choose"]),
        pytest.param(python_game(PLACES_IT), ["game.py:reply"], marks=FULL),
        pytest.param(python_game(A_NEW_BOARD), ["game.py:after", "game.py:reply"], marks=FULL),
        pytest.param(PAGE_FILES, ["index.html:reply"], marks=FULL),
    ],
    ids=["in a global", "node", "places it", "a new board", "page"],
)
def test_each_function_that_is_found_answers_other_boards(workdir, files, names):
    functions = watched_in(workdir, files)
    assert sorted(function.engine.label.name for function in functions) == names
    for function in functions:
        with function.engine.pool(seed=0) as pool:
            assert answers(pool) == EXPECTED
    assert sorted(file.name for file in workdir.iterdir()) == sorted(files)


def test_an_edit_of_what_a_constructor_sets_reaches_the_watched_call(workdir):
    (function,) = watched_in(workdir, WITH_CLASSES)
    assert function.engine.label.name == "bots.py:choose"
    reloads = Reloads(function)
    (origin,) = [each for each in reloads.origins if each.constant == "skipped"]
    with function.engine.pool(seed=0) as pool:
        assert answers(pool) == EXPECTED
        assert pool.runners[0].child.reload(reloads.of(origin.source, replacing(origin.node, "1")))
        assert pool.play("O", "X........").cells == (2,)


def test_a_call_that_leaves_out_a_growing_list_is_not_saved(workdir):
    keeps_a_log = PLACES_IT + "        log.append('turn')\n    log = []\n"
    (function,) = watched_in(workdir, python_game(keeps_a_log))
    assert not function.watched.can_be_saved


@FULL
def test_a_program_with_no_such_function_has_none_found(workdir):
    inline = python_game(
        "def reply(): pass",
        take="board[cell] = 'X'; board[board.index(' ') if ' ' in board else 0] = 'O'",
    )
    assert watched_in(workdir, inline) == []


class Mark(enum.Enum):
    X = 1


Move = namedtuple("Move", "row column")


class Holder:
    def look(self, value):
        return self.look(None) if value else input


def test_a_value_is_noted_as_the_code_that_builds_it(tmp_path, monkeypatch):
    monkeypatch.setattr(builtins, "input", lambda *_: "")
    monkeypatch.setattr(call_notes, "_is_its_own", lambda module: module == __name__)
    notes, holder = tmp_path / "notes", Holder()
    assert call_notes.noted(0, str(notes))(Holder.look) is Holder.look
    notes.touch()
    monkeypatch.setattr(Holder, "look", call_notes.noted(0, str(notes))(Holder.look))
    holder.itself = holder
    value = [Mark.X, Move(0, 1), {"a": (1.5, float("-inf"))}, "X.......O", {3}, numpy.int64(2)]
    holder.look([value, numpy.zeros(2, int), list(range(99)), json])
    before, after = msgspec.json.Decoder(Note).decode_lines(notes.read_bytes())
    names = {"modules": {__name__: sys.modules[__name__], "numpy": numpy}, "stand_in": 0}
    built, zeros, cut, foreign = eval(before.arguments[0].value.code, names)
    assert (built, list(zeros), cut, foreign) == (value, [0, 0], [], 0)
    assert before.owner.code.endswith(".Holder, itself=stand_in)")
    assert (before.result, after.result.code, input()) == (None, "stand_in", "")
