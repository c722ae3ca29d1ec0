"""Files load as they are, and what a stand-in may have caused is never held against them."""

import json

import pytest

import ttt
from tests.hosted import judged
from tests.support import (
    ENGINES,
    MINIMAX_LINES,
    PERFECT,
    ROOT,
    lines_of,
    need,
    need_program,
    offered_commands,
    quick,
    run,
    run_json,
    write,
)

MOVE = "\ndef move(board, player): return perfect(board, player)\n"
STYLES = ROOT / "tests" / "styles"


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
    (tmp_path / "old.py").write_bytes(f"# é\n{PERFECT}{MOVE}".encode(encoding))
    assert quick(tmp_path / "old.py").verdict == "proved"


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
    [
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
    ],
)
def test_javascript_loads_as_it_is(tmp_path, name, code):
    need_program("node")
    result = quick(write(tmp_path, code, name), side="both")
    assert (result.verdict, lines_of(result)) == ("proved", MINIMAX_LINES)
    assert not result.engine.endswith(":bests")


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


def test_the_npm_package_unedited():
    need_program("node")
    path = ROOT / "tests/node_modules/qm-tictactoe-minimax/src/index.js"
    need(path.exists(), "qm-tictactoe-minimax (npm install, in tests/)")
    result = quick(path, side="both")
    assert lines_of(result) == MINIMAX_LINES
    assert [side.positions for side in result.sides.values()] == [81, 426]


def test_a_wrong_winner_function_is_a_note(tmp_path):
    code = """
        def winner(board):
            return next((board[a] for a, b, c in LINES[:-1] if board[a] == board[b] == board[c] != "."), None)
        def has_won(board, mark): return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES)
    """  # noqa: E501
    result = quick(write(tmp_path, code + "    " + MOVE.strip()))
    (note,) = result.notes
    assert result.verdict == "proved"
    assert note.text.startswith("winner() gives None")
    assert note.board[2] == note.board[4] == note.board[6] != "."


# Where ttt cannot be sure, its message must lead on: to a command, or to a skeleton to fill in.
BY_OFFERED_FLAGS = {"game_class_no_arguments.py", "commonjs_player_class.cjs", "p5_sketch_grid.js"}
BY_SKELETON = {
    "own_state_class.py",
    "magic_square_move_lists.py",
    "tkinter_button_text.py",
    "iife_module_pattern.js",
    "es_module_options_object.mjs",
}


@pytest.mark.parametrize(
    ("name", "truth"), json.loads((STYLES / "expected.json").read_text()).items()
)
def test_engines_written_without_reading_the_loader(name, truth):
    if name.endswith("js"):
        need_program("node")
    if name not in BY_SKELETON | BY_OFFERED_FLAGS:
        assert quick(STYLES / name, side="both").verdict == truth
        return
    with pytest.raises(
        ValueError, match="native form" if name in BY_SKELETON else "Run the"
    ) as refusal:
        quick(STYLES / name)
    if name in BY_OFFERED_FLAGS:
        first = offered_commands(str(refusal.value))[0]
        assert run_json(*first, "--checks", "exhaustive")[1]["verdict"] == truth


def test_options_reach_the_engine_and_unknown_ones_are_refused():
    assert quick(ENGINES / "shallow.py", options={"depth": 6}).verdict == "proved"
    with pytest.raises(ValueError, match="no parameter 'dept'"):
        ttt.verify(ENGINES / "shallow.py", options={"dept": 6})


SKILLED = "def move(board: str, player): return (perfect if skill[0] > 5 else worst)(board, player)"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("engine.py", f"skill = [9]\n{SKILLED}\nif __name__ == '__main__': skill = [1]"),
        ("engine.py", f"skill = [1]\n{SKILLED}\nif __name__ == '__main__': skill[0] = 9"),
        ("engine.py", f"skill = [9]\n{SKILLED}\ndef easy(): skill.insert(0, 1)\nmenu = [easy]"),
        (
            "engine.js",
            "let skill = 9\ndocument.body.onclick = () => { skill = 1 }\n"
            "function move(b, p) { return skill > 5 ? bests(b, p)[0] : worst(b, p) }",
        ),
    ],
)
def test_a_global_that_unrun_code_would_change_gives_no_verdict_either_way(tmp_path, name, code):
    if name.endswith("js"):
        need_program("node")
    side = quick(write(tmp_path, code, name)).sides["O"]
    assert (side.verdict, "--set skill=" in side.reason) == ("inconclusive", True)


def test_set_up_that_ran_at_import_is_no_such_change(tmp_path):
    code = f"skill = [1]\n{SKILLED}\ndef train(): skill[0] = 9\ntrain()"
    assert quick(write(tmp_path, code)).verdict == "proved"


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


def test_a_javascript_move_that_writes_into_its_board_is_not_given_a_string(tmp_path):
    need_program("node")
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
    assert quick(tmp_path / "engine.js").verdict == "proved"


def test_the_handler_of_the_persons_move_is_not_the_engine_and_a_scoreboard_is_harmless(tmp_path):
    need_program("node")
    code = """
        var board = Array(9).fill(""), turns = 0, began = Date.now();
        function computerMove() {
          board[bests(board.map((m) => m || ".").join(""), "O")[0]] = "O";
          turns++;
          document.getElementById("status").textContent = turns + " " + began;
        }
        function playTurn(index) { board[index] = "X"; turns++; computerMove(); }
    """
    result = quick(write(tmp_path, code, "engine.js"))
    assert (result.engine.rpartition(":")[2], result.verdict) == ("computerMove", "proved")
