"""Files load as they are, and what a stand-in may have caused is never held against them."""

import re

import pytest

from tests.hosted import first_in_ci, judged
from tests.support import (
    MINIMAX_LINES,
    PERFECT,
    ROOT,
    lines_of,
    need,
    need_program,
    quick,
    run,
    write,
)

MOVE = "\ndef move(board, player): return perfect(board, player)\n"


@pytest.mark.parametrize(
    "before",
    [
        "while True:\n    try: int(input())\n    except: print('again')",
        "import sys\nname = sys.stdin.readline()\nprint(name)\nsys.exit()",
        "import time, os\nos.system('clear')\nwhile True: time.sleep(100)",
        "import pygame\nfrom pygame.locals import *\nsize = pygame.display.get_size()[0] // 3\n"
        "while True:\n    for event in pygame.event.get(QUIT): pass",
        "import tkinter as tk\nfrom tkinter import messagebox\n"
        "class App(tk.Tk):\n    def __init__(self):\n        super().__init__()\n"
        "        self.title('x')\nApp().mainloop()",
        "from turtle import *\nwith Screen() as s: s.pen['a'] = forward(10)\ndone()",
        "import random\nwhile True:\n    first = random.choice('XO')\n    input()",
    ],
)
def test_game_loops_prompts_and_windows_do_not_get_in_the_way(tmp_path, before):
    assert judged(tmp_path, before + MOVE, side="X").verdict == "proved"


def test_a_file_runs_in_its_own_folder_even_beside_one_named_ttt(tmp_path):
    folder = tmp_path / "mes moteurs é"
    folder.mkdir()
    write(folder, "input('play?')\nREADY = open('data.txt').read()", "ttt.py")
    (folder / "data.txt").write_text("yes")
    code = "from __future__ import annotations\nfrom ttt import perfect, READY" + MOVE
    (folder / "Bot.PY").write_bytes(b"\xef\xbb\xbf" + code.replace("\n", "\r\n").encode())
    assert quick(folder / "Bot.PY").verdict == "proved"
    assert sorted(path.name for path in folder.iterdir()) == ["Bot.PY", "data.txt", "ttt.py"]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_source_from_a_windows_editor(tmp_path, encoding):
    (tmp_path / "old.py").write_bytes(f"# é\né = 1\n{PERFECT}{MOVE}".encode(encoding))
    assert quick(tmp_path / "old.py", side="X").verdict == "proved"


def test_a_module_by_name(workdir):
    (workdir / "bots").mkdir()
    write(workdir / "bots", MOVE, "good.py")
    assert quick("bots.good:move").verdict == "proved"
    assert quick("ttt.engine:move").verdict == "proved"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (
            "import tkinter\nlevel = tkinter.StringVar()\ndef move(board, player):\n"
            "    return (perfect if level.get() == 'hard' else worst)(board, player)",
            "stand-in for tkinter",
        ),
        (
            "import pygame\ndef move(board, player):\n    width, height = [pygame.size()]",
            "stand-in for pygame",
        ),
        (
            "hard = False\nhard = input() == 'y'\ndef move(board, player):\n"
            "    return (perfect if hard else worst)(board, player)",
            "--set hard=",
        ),
        ("def move(board, player): return int(input())", "stand-in for input"),
    ],
)
def test_a_failure_that_a_stand_in_may_have_caused_is_not_a_refutation(tmp_path, code, cause):
    side = quick(write(tmp_path, code.replace("(board, player):", "(board: str, player):", 1)))
    assert side.verdict == "inconclusive"
    assert cause in side.sides["O"].reason


def test_a_value_that_a_prompt_would_have_set_can_be_given(tmp_path):
    code = """
        hard = input() == "y"
        def move(board, player): return (perfect if hard else worst)(board, player)
    """
    assert quick(write(tmp_path, code), calling={"set": ("hard=true",)}).verdict == "proved"


JS_MOVE = (
    "function bestMove(cells, mark) { return bests(cells.map((m) => m || '.').join(''), mark)[0]; }"
)


@pytest.mark.parametrize(
    ("name", "code"),
    first_in_ci(
        ("engine.mjs", f"import readline from 'node:readline';\nexport {JS_MOVE}"),
        ("engine.js", f"export default {JS_MOVE}\nawait new Promise(() => {{}});"),
        ("engine.cjs", f"module.exports = {JS_MOVE}"),
        ("engine.js", f"while (prompt('again?') !== 'n') alert('hi');\nconst ai = {JS_MOVE}"),
        ("engine.js", f"document.addEventListener('DOMContentLoaded', () => {{ {JS_MOVE} }});"),
        ("engine.js", f"(function () {{ 'use strict'; {JS_MOVE} }})();"),
        ("engine.js", f"class Bot {{ {JS_MOVE.removeprefix('function')} }}"),
        ("engine.js", f"async {JS_MOVE}"),
        (
            "engine.js",
            "const board = Array(9).fill(''), cells = document.querySelectorAll('td');\n"
            "function computerMove() { setTimeout(() => {\n"
            "  const i = bests(board.map((m) => m || '.').join(''), 'O')[0];\n"
            "  board[i] = 'O'; cells[i].textContent = 'O'; }, 500); }",
        ),
    ),
)
def test_javascript_loads_as_it_is(tmp_path, name, code):
    need_program("node")
    result = quick(write(tmp_path, code, name), side="both")
    assert (result.verdict, lines_of(result)) == ("proved", MINIMAX_LINES)
    assert not result.engine.endswith(":bests")


def test_a_javascript_move_may_give_its_cell_as_text(tmp_path):
    need_program("node")
    code = "function move(b, p) { for (const c in b) if (c == bests(b, p)[0]) return c; }"
    assert quick(write(tmp_path, code, "engine.js"), side="X").sides["X"].lines == (71, 2, 0, 0)


def test_a_loss_that_the_page_may_have_caused_is_not_a_refutation(tmp_path):
    need_program("node")
    code = """
        const level = document.getElementById("level").value;
        function move(b, p) { return level === "hard" ? bests(b, p)[0] : worst(b, p); }
    """
    assert quick(write(tmp_path, code, "engine.js")).verdict == "inconclusive"


def test_javascript_without_node_or_with_a_syntax_error(workdir):
    (workdir / "broken.js").write_text("\nfunction (")
    assert "Install Node.js" in run("verify", "broken.js", env={"PATH": ""}).stderr
    need_program("node")
    done = run("verify", "broken.js")
    assert done.returncode == 2
    assert "syntax error" in done.stderr


@pytest.mark.full
def test_the_npm_package_unedited():
    need_program("node")
    path = ROOT / "tests/node_modules/qm-tictactoe-minimax/src/index.js"
    need(path.exists(), "qm-tictactoe-minimax (npm install, in tests/)")
    result = quick(path, side="both")
    assert lines_of(result) == MINIMAX_LINES
    assert [side.positions for side in result.sides.values()] == [81, 426]


SKILLED = "def move(board: str, player): return (perfect if skill[0] > 5 else worst)(board, player)"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("engine.py", f"skill = [9]\n{SKILLED}\nif __name__ == '__main__': skill = [1]"),
        ("engine.py", f"skill = [1]\n{SKILLED}\nif __name__ == '__main__': skill[0] = 9"),
        ("engine.py", f"skill = [9]\n{SKILLED}\ndef easy(): skill.insert(0, 1)\nmenu = [easy]"),
        ("engine.py", f"skill = [9]\n{SKILLED}\ndef after_a_game(): skill[0] -= 1"),
        ("engine.py", f"skill = [9]\n{SKILLED}\nasync def main(): skill[0] = 1"),
        (
            "engine.js",
            "const skill = {level: 9}\nfunction setUp(how) { Object.assign(skill, how) }\n"
            "function move(b, p) { return skill.level > 5 ? bests(b, p)[0] : worst(b, p) }",
        ),
        (
            "engine.js",
            "let skill = 9\ndocument.body.onclick = () => { skill = 1 }\n"
            "function move(b, p) { return skill > 5 ? bests(b, p)[0] : worst(b, p) }",
        ),
        ("engine.py", f"alone = __name__ == '__main__'\nskill = [1 if alone else 9]\n{SKILLED}"),
        (
            "engine.js",
            "const alone = require.main === module, skill = alone ? 1 : 9\n"
            "function move(b, p) { return skill > 5 ? bests(b, p)[0] : worst(b, p) }",
        ),
    ],
)
def test_a_global_that_unrun_code_would_change_gives_no_verdict_either_way(tmp_path, name, code):
    if name.endswith("js"):
        need_program("node")
    side = quick(write(tmp_path, code, name)).sides["O"]
    assert (side.verdict, "--set skill=" in side.reason) == ("inconclusive", True)


BY_TABLE = (
    "def move(board: str, player): return (perfect if skill.get(1) else worst)(board, player)"
)
BY_TABLE_JS = "function move(b, p) { return skill.level ? bests(b, p)[0] : worst(b, p) }"
GUARD, GUARD_JS = "if __name__ == '__main__':", "if (require.main === module)"


@pytest.mark.parametrize(
    "set_up",
    [
        f"def train(table): table[1] = 9\n{GUARD} train(skill)",
        f"def put(t): t.update(x)\ndef train(n, t): put(t)\n{GUARD} train(5, t=skill)",
        "def main():\n  table = skill\n  table[1] = 9",
        f"{GUARD} globals().update(saved)",
        "def train(level, table=skill): table[1] = level",
        f"def train(table): table |= {{1: 9}}\n{GUARD} train(skill)",
        f"{GUARD} skill.set(9)",
        "function train(level, table = skill) { table[key] = level }",
        f"def settings(): return skill\n{GUARD} settings()[1] = 9",
        f"const get = () => skill\n{GUARD_JS} Object.assign(get(), {{ level: 9 }})",
        "const n = 1; class Arena { constructor(ai) { this.ai = ai; this.ai.level = 9 } }",
        "class App:\n  def __init__(self): self.load()\n  def load(self): skill[1] = 9",
        "const title = 'App'; class App { constructor() { skill[key] = 9 } }",
        f"function train(table) {{ table.level = 9 }}\n{GUARD_JS} train(skill)",
        f"const put = (t) => t.add(1), train = (n, t) => put(t)\n{GUARD_JS} train(5, skill)",
        "function main() { const table = skill; table[key] = 9 }",
        "def main():\n  tables = {'mine': skill}\n  tables['mine'][1] = 9",
        "class Training:\n  def __enter__(self): skill[1] = 9",
        "function main() { const tables = { mine: skill }; tables.mine[key] = 9 }",
        "def put(table): table[1] = 9\ndef main(): [put(each) for each in [skill]]",
        "function main() { [skill].forEach((table) => { table[key] = 9 }) }",
        "function main() { for (const table of [skill]) table[key] = 9 }",
        "function main() { Object.defineProperty(skill, key, { value: 9 }) }",
        "const mix = (into) => { Object.getPrototypeOf(into)[key] = 9 }, main = () => mix(skill)",
        "class Add:\n  def __call__(self, f): skill[1] = f\nadd = Add()\n"
        "def main():\n  @add\n  def forks(): pass",
    ],
)
def test_set_up_through_another_name_gives_no_verdict_either_way(tmp_path, set_up):
    if set_up.startswith(("function", "const")):
        need_program("node")
        path = write(tmp_path, f"const skill = {{}}\n{BY_TABLE_JS}\n{set_up}", "engine.js")
    else:
        path = write(tmp_path, f"skill = {{}}\n{BY_TABLE}\n{set_up}")
    side = quick(path).sides["O"]
    assert (side.verdict, "code that ttt does not run" in side.reason) == ("inconclusive", True)


@pytest.mark.parametrize(
    ("data", "is_skilled", "set_up"),
    [
        ("class Config: level = 1", "Config.level > 5", "setattr(Config, key, 9)"),
        ("import os", "os.getenv('SKILL') is None", "os.environ['SKILL'] = 'low'"),
        ("values = {}", "values.setdefault(board, 0)", "values[key] = 1"),
        ("class Config: level = 1", "Config.level > 5", "parser.parse_args(namespace=Config)"),
        ("book = {'opening': 4}", "book.setdefault(board, 1)", "book[key] = 0"),
        (
            "class Config: level = 1\nclass Cup:\n def __init__(self, c): c.level = self.level = 9",
            "Config.level > 5",
            "Cup(Config)",
        ),
    ],
)
def test_set_up_with_no_assignment_to_a_name_is_seen(tmp_path, data, is_skilled, set_up):
    engine = f"def move(board: str, p): return (perfect if {is_skilled} else worst)(board, p)"
    side = quick(write(tmp_path, f"{data}\n{engine}\n{GUARD} {set_up}")).sides["O"]
    assert (side.verdict, "code that ttt does not run" in side.reason) == ("inconclusive", True)


BOOK = """
book, memo = {1: 1}, {0: 0}
def move(board: str, p): return memo.setdefault(board, (perfect if book else worst)(board, p))
def on_click():
"""
BOOK_JS = """
const book = [1], memo = new Map([[0, 0]])
function move(b, p) { return memo.set(b, book[0] ? bests(b, p)[0] : worst(b, p)).get(b) }
function onClick() """


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ("book.clear()", "inconclusive"),
        ("book.popitem()", "inconclusive"),
        ("del book[1]", "inconclusive"),
        ("global book; book = {}", "inconclusive"),
        ("memo.clear()", "proved"),
        ("global memo; memo = {}", "proved"),
        ("{ book.length = 0 }", "inconclusive"),
        ("{ book.reverse() }", "inconclusive"),
        ("{ delete book[0] }", "inconclusive"),
        ("{ memo.clear() }", "proved"),
    ],
)
def test_only_a_cache_may_be_emptied_unseen(tmp_path, change, verdict):
    if change.startswith("{"):
        need_program("node")
        path = write(tmp_path, BOOK_JS + change, "engine.js")
    else:
        path = write(tmp_path, f"{BOOK}  {change}")
    assert quick(path).verdict == verdict


def test_a_change_to_a_copy_is_no_such_change(tmp_path):
    code = f"skill = [9]\n{SKILLED}\ndef main():\n  mine = skill[:]\n  mine[0] = 1"
    assert quick(write(tmp_path, code)).verdict == "proved"


def test_set_up_of_an_object_that_has_no_name_yet_is_seen(tmp_path):
    need_program("node")
    code = """
        class Bot {
          constructor() { this.level = 9 }
          getMove(b, mark) { return this.level > 5 ? bests(b, mark)[0] : worst(b, mark) }
        }
        function forPhones(bot) { bot.level = 2; return bot }
        if (require.main === module) forPhones(new Bot())
    """
    assert "The engine uses level" in quick(write(tmp_path, code, "engine.js")).sides["O"].reason


def test_a_count_in_the_environment_is_memory_too(tmp_path):
    code = """
        import os
        def move(board: str, player):
            os.environ["MOVES"] = moves = str(int(os.environ.get("MOVES", 0)) + 1)
            return (perfect if len(moves) < 7 else worst)(board, player)
    """
    assert "environment variable" in quick(write(tmp_path, code)).sides["O"].reason


def test_a_global_board_that_the_engine_fills_is_no_such_change(tmp_path):
    code = """
        grid = ["."] * 9
        def put(cells, cell, mark): cells[cell] = mark
        def move(board: str, player):
            for cell in range(9): put(grid, cell, board[cell])
            return perfect("".join(grid), player)
        def on_click(cell): put(grid, cell, "X")
    """
    assert quick(write(tmp_path, code)).verdict == "proved"


def test_a_database_in_memory_is_memory_that_cannot_be_seen(tmp_path):
    code = "import sqlite3\nlog = sqlite3.connect(':memory:')\nmove = lambda b, p: perfect(b, p)"
    assert quick(write(tmp_path, code)).verdict == "inconclusive"


@pytest.mark.parametrize(
    ("tired", "verdict"), [("false", "proved"), ("awake.next().done", "inconclusive")]
)
def test_a_generator_is_memory_if_the_engine_uses_it(tmp_path, tired, verdict):
    need_program("node")
    code = f"""
        function* stamina() {{ for (let n = 0; n < 1e6; n++) yield n }}
        const awake = stamina()
        function move(b, p) {{ return {tired} ? worst(b, p) : bests(b, p)[0] }}
    """
    assert quick(write(tmp_path, code, "engine.js")).verdict == verdict


def test_an_exported_instance_is_judged_as_it_was_set_up(tmp_path):
    need_program("node")
    code = """
        class Bot {
          #level = 9
          withLevel(level) { this.#level = level; return this }
          chooseMove(board, mark) {
            return free(board).length > this.#level ? worst(board, mark) : bests(board, mark)[0]
          }
        }
        module.exports = new Bot().withLevel(6)
    """
    assert quick(write(tmp_path, code, "engine.js")).verdict == "refuted"


def test_set_up_that_ran_at_import_is_no_such_change(tmp_path):
    code = f"skill = [1]\n{SKILLED}\ndef train(table): table[0] = 9\ntrain(skill)"
    assert quick(write(tmp_path, code)).verdict == "proved"
    need_program("node")
    code = (
        f"const skill = {{}}\n{BY_TABLE_JS}\nconst train = (t) => {{ t.level = 9 }}\ntrain(skill)"
    )
    assert quick(write(tmp_path, code, "engine.js")).verdict == "proved"


def test_an_engine_that_sleeps_for_its_own_thread_really_waits(tmp_path):
    code = """
        import threading, time
        def move(board: str, player):
            found, done = [], threading.Event()
            def think():
                done.wait(0.001)
                found.append(perfect(board, player))
            threading.Thread(target=think).start()
            for _ in range(500):
                if not found: time.sleep(0.01)
            return found[0]
    """
    side = judged(tmp_path, code, side="X")
    # It played every line as the perfect player does, but on a slow machine its wait would run out.
    assert (side.verdict, side.positions, side.counterexample) == ("inconclusive", 81, None)
    assert "a time limit" in side.reason


def test_javascript_timers_fire_in_their_real_order(tmp_path):
    need_program("node")
    code = """
        const later = (ms, cell) => new Promise((done) => setTimeout(done, ms, cell));
        function move(b, p) {
          clearTimeout(setTimeout(() => { throw new Error("too slow"); }, 1));
          return Promise.race([later(5000, worst(b, p)), later(10, bests(b, p)[0])]);
        }
    """
    assert quick(write(tmp_path, code, "engine.js"), side="X").verdict == "proved"


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("print 'hello'", "is written in Python 2"),
        ("cells = xrange(9)", "is written in Python 2"),
        ("cells = (1, 2\n", "Correct it.\n    cells = (1, 2"),
        ("1 / 0", "fails while loading: ZeroDivisionError"),
        ("import no_such_module", "install it"),
    ],
)
def test_a_file_that_cannot_load_is_told_why(tmp_path, code, said):
    with pytest.raises(ValueError, match=re.escape(said)):
        judged(tmp_path, code)


def test_an_engine_called_ttt_is_verified_from_its_own_folder(workdir):
    code = "import time\nclass Log: calls = 0\nlog = Log()\ndef move(board: str, player):\n"
    write(workdir, code + "    log.calls += 1\n    return perfect(board, player)", "ttt.py")
    assert quick("ttt.py", side="X").verdict == "proved"


def test_what_a_game_loop_shuffled_at_import_gives_no_proof(tmp_path):
    code = """
        import random
        order = [1, 2, 3]
        while True:
            while order == [1, 2, 3]: random.shuffle(order)
            input()
        def move(board, player): return (worst if order[0] == 9 else perfect)(board, player)
    """
    assert "--set order=" in judged(tmp_path, code, side="X").reason
