"""What a host sees of a call decides the verdict, from the user's file to the result."""

from fractions import Fraction

import pytest

from tests.support import (
    ENGINES,
    MINIMAX_LINES,
    ROOT,
    first_in_ci,
    lines_of,
    need,
    need_program,
    quick,
    replay_command,
    run,
    run_here,
    write,
)
from ttt._model.obstacles.of_functions import (
    RollsChanged,
    RollsNotRepeated,
    TooManyRolls,
    UnseenSource,
)

QUICKLY = ("--side", "O", "--checks", "exhaustive", "--scope", "positions")
PY, JS = "engine.py", "engine.js"
MOVE = "\ndef move(board, player): return perfect(board, player)\n"


def engine(folder, name, body, top=""):
    """`body` has the list of the `best` cells, and the `bad` one."""
    if name == JS:
        need_program("node")
        cells = "const best = bests(board, player), bad = worst(board, player);"
        return write(folder, f"{top}\nfunction move(board, player) {{ {cells}\n{body} }}", JS)
    lines = ["best, bad = bests(board, player), worst(board, player)", *body.splitlines()]
    code = f"import json, random, time\n{top}\ndef move(board, player):\n"
    return write(folder, code + "".join(f"    {line}\n" for line in lines))


def judged(folder, name, body, top="", side="O", scope="positions"):
    return quick(engine(folder, name, body, top), side, scope=scope, function=True).sides[side]


@pytest.fixture(scope="module")
def every_best_line(tmp_path_factory):
    return judged(tmp_path_factory.mktemp("set"), PY, "return set(best)").lines


@pytest.mark.parametrize(
    ("name", "body", "top"),
    [
        (PY, "return random.choice(best)", "random.seed(int(time.time()))"),
        (JS, "return best[Math.floor(Math.random() * best.length)];", ""),
        *(
            pytest.param(*row, marks=pytest.mark.full)
            for row in [
                (PY, "return random.choice(best)", "random.seed(1)"),
                (PY, "return best[int(random.random() * len(best))]", ""),
                (PY, "while (cell := random.randrange(9)) not in best: pass\nreturn cell", ""),
                (
                    JS,
                    "let c; do c = Math.random() * 9 | 0; while (!best.includes(c)); return c;",
                    "",
                ),
            ]
        ),
    ],
)
def test_every_roll_is_a_branch(tmp_path, name, body, top, every_best_line):
    side = judged(tmp_path, name, body, top)
    assert (side.verdict, side.lines) == ("proved", every_best_line)


RETRY = "while True:\n    cell = random.randrange(9)\n    if cell == best[0]: break\n"
TIMED = {
    PY: "t = time.time()\n" + RETRY + "print(f'{int(time.time() - t)} s')\nreturn cell",
    JS: "const t = Date.now(); console.log(`${Date.now() - t} ms`); return best[0];",
}


@pytest.mark.parametrize("name", TIMED)
def test_a_time_that_is_only_printed_keeps_the_proof(tmp_path, name):
    side = judged(tmp_path, name, TIMED[name], side="X")
    assert (side.verdict, side.lines) == ("proved", MINIMAX_LINES["X"])


@pytest.mark.full
def test_a_loop_that_rolls_again_is_proved_in_every_game_too(tmp_path):
    side = judged(tmp_path, PY, TIMED[PY], side="X", scope="games")
    assert (side.verdict, side.scope, side.lines) == ("proved", "games", MINIMAX_LINES["X"])


@pytest.mark.parametrize(
    ("name", "body"),
    first_in_ci(
        (PY, "return bad if random.random() < 1e-9 else best[0]"),
        (JS, "return Math.random() < 1e-9 ? bad : best[0];"),
    ),
)
def test_a_refutation_replays_with_its_rolls_and_not_without(workdir, name, body):
    engine(workdir, name, body)
    printed = run_here("verify", name, *QUICKLY).stdout
    command = replay_command(printed)
    assert run_here(*command).returncode == 1
    without = run_here(*command[: command.index("--draws")])
    assert (without.returncode, "leaves the line" in without.stdout) == (0, True)


@pytest.mark.full
@pytest.mark.parametrize("seed", range(3))
def test_the_rare_blunder_is_refuted_on_every_seed(seed):
    assert (
        quick(
            ENGINES / "rare_blunder.py", seed=seed, side="XO"[seed % 2], scope="positions"
        ).verdict
        == "refuted"
    )


@pytest.mark.parametrize(
    ("name", "body", "top", "obstacle"),
    first_in_ci(
        (PY, "return bad if time.time_ns() % 10**12 == 7 else best[0]", "", UnseenSource),
        (JS, "return Date.now() % 1e12 === 7 ? bad : best[0];", "", UnseenSource),
        (PY, "json.dump(time.time(), open('log', 'w'))\nreturn best[0]", "", UnseenSource),
        (PY, "return bad if random.randrange(10**9) == 12345 else best[0]", "", TooManyRolls),
        (PY, "once()\nreturn best[0]", "once = cache(lambda: random.randrange(50))", RollsChanged),
        (
            PY,
            "return bad if board == 'X........' and random.random() < 1e-12 else best[0]",
            "random.seed(1)",
            RollsNotRepeated,
        ),
    ),
)
def test_what_cannot_be_enumerated_is_inconclusive(tmp_path, name, body, top, obstacle):
    side = judged(tmp_path, name, body, top)
    assert (side.verdict, type(side.obstacles[0])) == ("inconclusive", obstacle)
    assert "set of moves" in side.reason


@pytest.mark.parametrize(
    ("name", "body", "top", "kind"),
    first_in_ci(
        (PY, "print(time.time())\nreturn board + 1 if board[0] == 'X' else best[0]", "", "crash"),
        (PY, "return free(board)[random.randrange(10**9) % len(free(board))]", "", "loss"),
        (PY, "return random.choice(free(board))", "random.seed(1)", "loss"),
        (JS, "return best[parseInt(Math.random() * best.length)];", "", "illegal"),
    ),
)
def test_a_real_failure_refutes_whatever_else_is_used(tmp_path, name, body, top, kind):
    side = judged(tmp_path, name, body, top)
    assert (side.verdict, side.counterexample.kind) == ("refuted", kind)


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "body", "top"),
    [
        (
            PY,
            "was, kept[0] = kept[0], board.count('.') == 8 and random.random() < 1e-6\n"
            "return bad if was else best[0]",
            "kept = [False]",
        ),
        (
            JS,
            "if (free(board).length === 8) cross = Math.random() < 1e-6;"
            "else if (cross) return bad; return best[0];",
            "let cross = false;",
        ),
    ],
)
def test_a_roll_that_is_kept_for_a_later_move_is_a_branch_too(tmp_path, name, body, top):
    assert judged(tmp_path, name, body, top, scope=None).verdict == "refuted"


@pytest.mark.parametrize(
    ("name", "body", "top"),
    first_in_ci(
        (
            PY,
            "return best[0] if level.get() == 'hard' else bad",
            "import tkinter\nlevel = tkinter.StringVar()",
        ),
        (
            JS,
            "return level === 'hard' ? best[0] : bad;",
            "const level = document.getElementById('level').value;",
        ),
    ),
)
def test_a_loss_that_a_stand_in_may_have_caused_refutes_nothing(tmp_path, name, body, top):
    side = judged(tmp_path, name, body, top)
    assert (side.verdict, "ttt's stand-in for" in side.reason) == ("inconclusive", True)


def test_a_value_that_a_prompt_would_have_set_can_be_given(tmp_path):
    path = engine(tmp_path, PY, "return best[0] if hard else bad", "hard = input() == 'y'")
    assert quick(path, "X", calling={"set": ("hard=true",)}, scope="positions").verdict == "proved"


def test_rolls_give_exact_odds():
    from random import choice

    def move(board, player):
        return choice([cell for cell, mark in enumerate(board) if mark == "."])

    expected = (Fraction(121, 420), Fraction(8, 63), Fraction(737, 1260), 0)
    assert quick(move).sides["O"].odds == expected


def test_a_file_runs_in_its_own_folder_even_beside_one_named_ttt(tmp_path):
    folder = tmp_path / "mes moteurs é"
    folder.mkdir()
    write(folder, "READY = open('data.txt').read()\ninput('play?')", "ttt.py")
    (folder / "data.txt").write_text("yes")
    code = "from __future__ import annotations\nfrom ttt import perfect, READY" + MOVE
    (folder / "Bot.PY").write_bytes(b"\xef\xbb\xbf" + code.replace("\n", "\r\n").encode())
    assert quick(folder / "Bot.PY", "X", function=True, scope="positions").verdict == "proved"
    assert sorted(path.name for path in folder.iterdir()) == ["Bot.PY", "data.txt", "ttt.py"]


def test_an_engine_called_ttt_is_verified_from_its_own_folder(workdir):
    write(workdir, MOVE, "ttt.py")
    assert quick("ttt.py", "X", scope="positions").verdict == "proved"


def test_a_module_by_name(workdir):
    (workdir / "bots").mkdir()
    write(workdir / "bots", MOVE, "good.py")
    assert quick("bots.good:move", "X", scope="positions").verdict == "proved"


@pytest.mark.full
def test_a_script_that_puts_off_its_move_and_writes_it_on_its_board(tmp_path):
    need_program("node")
    code = """
        const board = Array(9).fill(''), cells = document.querySelectorAll('td');
        function computerMove() {
          setTimeout(() => {
            const i = bests(board.map((m) => m || '.').join(''), 'O')[0];
            board[i] = 'O'; cells[i].textContent = 'O';
          }, 500);
        }
    """
    result = quick(write(tmp_path, code, JS))
    assert (result.verdict, result.sides["O"].lines) == ("proved", MINIMAX_LINES["O"])


@pytest.mark.full
def test_a_javascript_move_may_give_its_cell_as_text(tmp_path):
    side = judged(tmp_path, JS, "return String(best[0]);", side="X")
    assert (side.verdict, side.lines) == ("proved", MINIMAX_LINES["X"])


def test_javascript_without_node_or_with_a_syntax_error(workdir):
    (workdir / "broken.js").write_text("\nfunction (")
    assert "Install Node.js" in run("verify", "broken.js", env={"PATH": ""}).stderr
    need_program("node")
    done = run_here("verify", "broken.js")
    assert (done.returncode, "syntax error" in done.stderr) == (2, True)


@pytest.mark.full
def test_the_npm_package_unedited():
    need_program("node")
    path = ROOT / "tests/node_modules/qm-tictactoe-minimax/src/index.js"
    need(path.exists(), "qm-tictactoe-minimax (npm install, in tests/)")
    result = quick(path, side="both")
    assert lines_of(result) == MINIMAX_LINES
    assert [side.positions for side in result.sides.values()] == [81, 426]
