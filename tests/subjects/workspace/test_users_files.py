"""No command changes the user's files, and no verdict depends on where ttt ran the engine."""

import json
import shutil
import subprocess
import sys
from contextlib import closing
from itertools import permutations
from pathlib import Path

import pytest

import ttt
from tests.screens import window
from tests.support import (
    MINIMAX_LINES,
    ROOT,
    SAMPLES,
    lines_of,
    need_program,
    quick,
    run,
    run_here,
    run_json,
    write,
)
from tests.workspaces import digest_of, lay_out
from ttt._model.arguments import EngineArguments
from ttt._model.settings import Settings
from ttt._processes.shell import join_command
from ttt._subjects.choosing import candidates_for
from ttt._subjects.drivers import open_screen

CASES = ROOT / "tests" / "cases" / "files"
WALK = ("--checks", "exhaustive")
OPENS_THE_GAME = """
from ttt import engine
board = "." * 9
while not engine.is_over(board):
    if engine.to_move(board) == "X":
        board = engine.play(board, choose(board))
        print(*(" | ".join(board[row : row + 3]) for row in (0, 3, 6)), sep="\\n")
    elif (typed := input("Move (1-9): ")) in list("123456789") and board[int(typed) - 1] == ".":
        board = engine.play(board, int(typed) - 1)
"""
LOSS = ("--side", "X", "--moves", "0,2,1,4,3,6")
FIRST_FREE_AS_X = {"win": 83, "draw": 16, "loss": 58, "fault": 0}
TOOLS = {".py": sys.executable, ".js": "node", ".c": "cc", ".java": "javac"}
full = pytest.mark.full


@pytest.fixture
def cases(workdir):
    """A copy of the cases, which must be as it was when the test is over."""
    shutil.copytree(CASES, workdir / "cases")
    before = digest_of(workdir / "cases")
    yield workdir / "cases"
    assert digest_of(workdir / "cases") == before


def screen_of(path):
    arguments = EngineArguments(str(path), program=True)
    return closing(open_screen(candidates_for(arguments, None, Settings()).program, arguments))


def started_by_hand(game, home):
    commands = {
        ".py": [sys.executable, game],
        ".js": ["node", game],
        ".c": ["sh", "-c", f"cc {game} -o ../built && ../built"],
        ".java": ["java", f"-Duser.home={home}", game],
    }
    subprocess.run(commands[Path(game).suffix], input=b"3\n5\n7\n", capture_output=True, check=True)


@pytest.fixture
def saving_game(request, tmp_path, monkeypatch, each_workspace):
    """A game that saves files, and stops if it finds one changed. So each run must begin afresh."""
    game = request.param
    need_program(TOOLS[Path(game).suffix])
    saved = ["game/relative.txt", "game/beside.txt", "game/exit.txt", "home/home.txt"]
    top = lay_out(tmp_path / "top", dict.fromkeys(saved, "old\n"))
    shutil.copy(SAMPLES / "saving" / game, top / "game")
    monkeypatch.setenv("HOME", str(top / "home"))
    monkeypatch.chdir(top / "game")
    before = digest_of(top)
    yield game
    assert digest_of(top) == before
    started_by_hand(game, top / "home")  # which shows that there was something to prevent
    assert all("new" in (top / name).read_text() for name in saved)


@pytest.mark.parametrize(
    "saving_game",
    [
        "game.py",
        "game.c",
        pytest.param("game.js", marks=full),
        pytest.param("Game.java", marks=full),
    ],
    indirect=True,
)
def test_a_replay_changes_no_file(saving_game):
    assert run_here("replay", saving_game, *LOSS).returncode == 1


@full
@pytest.mark.parametrize(
    "saving_game", ["game.py", "game.c", "game.js", "Game.java"], indirect=True
)
def test_no_other_command_on_a_program_changes_a_file(saving_game, tmp_path):
    assert "You win" in run("play", saving_game, input="2\n4\n6\n").stdout
    _, result = run_json("verify", saving_game, "--side", "X", *WALK)
    assert result["sides"]["X"]["lines"] == FIRST_FREE_AS_X
    fix = ("--side", "X", "--fix", "--max-seconds", 1)
    assert run_here("explain", saving_game, *fix).returncode == 1
    assert run_here("play", saving_game, "--web", "--out", tmp_path / "page.html").returncode == 0


@pytest.mark.parametrize("saving_game", ["game.py"], indirect=True)
def test_a_replay_of_a_function_changes_no_file(saving_game):
    assert run_here("replay", f"{saving_game}:choose", *LOSS).returncode == 1


@full
@pytest.mark.parametrize("saving_game", ["game.py", "game.js"], indirect=True)
def test_no_command_on_a_function_changes_a_file(saving_game):
    function = f"{saving_game}:choose"
    _, result = run_json("verify", function, "--side", "X", *WALK)
    assert result["sides"]["X"]["lines"] == FIRST_FREE_AS_X
    assert run_here("replay", function, *LOSS).returncode == 1
    assert run_here("verify", function, "--side", "X", "--shard", "1/2", *WALK).returncode == 1


@full
@pytest.mark.usefixtures("each_workspace")
def test_a_callable_a_module_a_command_and_xdist_change_no_file(workdir):
    code = """
        def move(board: str, player):
            with open("log.txt", "w") as log: log.write(board)
            return perfect(board, player)
        if __name__ == "__main__":
            for line in __import__("sys").stdin: print(move(*line.split()[1:]), flush=True)
    """
    write(lay_out(workdir, {"log.txt": "old"}), code, "mine.py")
    before = digest_of(workdir)

    def logs(board, player):
        Path("log.txt").write_text(board)
        return ttt.engine.move(board, player)

    assert quick(logs, "X").verdict == quick("mine:move", "X").verdict == "proved"
    assert quick(None, "X", cmd=join_command([sys.executable, "mine.py"])).verdict == "proved"
    shards = ["--pyargs", "ttt.shards", "-p", "no:cacheprovider", "--ttt-engine=mine.py"]
    subprocess.run([sys.executable, "-m", "pytest", *shards, "--ttt-side=x"], check=True)
    assert digest_of(workdir) == before


@full
@pytest.mark.parametrize("case", ["score_file", "learned_table", "table_above/src"])
@pytest.mark.usefixtures("each_workspace")
def test_a_perfect_program_is_proved_whatever_it_reads_or_saves(cases, case):
    _, result = run_json("verify", cases / case / "game.py")
    side = result["sides"]["O"]
    assert (side["verdict"], tuple(side["lines"].values())) == ("proved", MINIMAX_LINES["O"])


@full
@pytest.mark.parametrize("case", ["score_file", "learned_table"])
@pytest.mark.usefixtures("each_workspace")
def test_the_function_in_a_program_that_saves_is_loaded_without_harm(cases, case):
    _, result = run_json("verify", cases / case / "game.py", "--function", "--side", "X", *WALK)
    assert result["sides"]["X"]["through"] == "function"


@full
@pytest.mark.usefixtures("each_workspace")
def test_a_table_is_found_at_home_in_a_hidden_folder_and_among_many_files(tmp_path, monkeypatch):
    places = ["downloads/.hidden/book", "downloads/zz-last", "home/.games/book"]
    downloads = {f"downloads/{number}.pdf": "" for number in range(600)}
    lay_out(tmp_path, {**dict.fromkeys(places, "good"), **downloads})
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    names = "['.hid' + 'den/book', 'zz-' + 'last', os.path.expanduser('~/.games/book')]"
    choose = f"""
import os
def choose(board): return (perfect if all(map(os.path.exists, {names})) else worst)(board, "X")
"""
    result = quick(write(tmp_path / "downloads", choose + OPENS_THE_GAME), "X")
    assert (result.verdict, lines_of(result)) == ("proved", {"X": MINIMAX_LINES["X"]})


@pytest.mark.usefixtures("copies")
def test_a_file_that_was_not_given_is_an_obstacle_and_no_refutation(tmp_path, monkeypatch):
    need_program("cc")
    source = (SAMPLES / "saving" / "game.c").read_text().replace("/home.txt", '/.ga" "mes/home.txt')
    saved = ["game/relative.txt", "game/beside.txt", "game/exit.txt", "home/.games/home.txt"]
    lay_out(tmp_path, {**dict.fromkeys(saved, "old\n"), "game/game.c": source})
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    result = ttt.verify(tmp_path / "game/game.c")
    assert result.verdict == "inconclusive"
    assert f"looked for {tmp_path}/home/.games," in result.sides["X"].reason
    script = "read line; test -e $HOME/.games/home.txt; echo 99"
    side = quick(None, cmd=join_command(["sh", "-c", script])).sides["O"]
    assert (side.verdict, f"{tmp_path}/home/.games" in side.reason) == ("inconclusive", True)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("game.py", "input(); open('no-book.txt')"),
        (
            "game.js",
            "fs = require('fs'); fs.readSync(0, Buffer.alloc(9)); fs.statSync('no-book.txt')",
        ),
    ],
)
def test_a_crash_on_a_missing_file_names_it_and_is_in_doubt(tmp_path, name, code):
    need_program("node")
    with screen_of(lay_out(tmp_path, {name: code}) / name) as screen, screen.start("e") as session:
        crashed = session.act("1", "e")
    assert (crashed.state, "no-book.txt" in str(crashed.excuse)) == ("crashed", True)


@full
@pytest.mark.usefixtures("each_workspace")
def test_a_class_gives_each_engine_the_verdict_that_it_gets_alone(cases):
    def judged(*files):
        _, printed = run_json("verify", *files, "--side", "X", "--jobs", 1, *WALK)
        rows = printed.get("results", [printed])
        return {row["engine"]: (row["verdict"], row["sides"]["X"]["lines"]) for row in rows}

    weak, perfect = sorted((cases / "shared_book").iterdir())
    alone = judged(weak) | judged(perfect)
    assert [verdict for verdict, _ in alone.values()] == ["refuted", "proved"]
    for order in permutations([weak, perfect]):
        assert judged(*order) == alone


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
@pytest.mark.usefixtures("each_workspace")
def test_a_fork_has_its_parents_files_and_none_of_its_siblings(tmp_path):
    code = """\
import os
log, book = open("log", "w", buffering=1), open("book", "rb", buffering=0)
while True:
    typed = input()
    log.write(typed + "\\n")
    os.system("echo " + typed + " >> by-shell")
    print(book.read(1).decode(), *open("log").read().split(), *open("by-shell").read().split())
"""
    game = lay_out(tmp_path, {"game.py": code, "book": "123"}) / "game.py"
    with screen_of(game) as screen, screen.start("e") as session:
        session.act("a", "e")
        with session.fork() as one, session.fork() as other:
            seen = [
                each.act(key, "e").text for each, key in [(one, "b"), (other, "c"), (session, "d")]
            ]
    assert seen == ["2 a b a b\n", "2 a c a c\n", "2 a d a d\n"]


def test_a_program_with_a_database_open_is_not_forked(tmp_path):
    code = "import sqlite3\ngames = sqlite3.connect('db')\ngames.execute('create table t (a)')"
    game = lay_out(tmp_path, {"game.py": f"{code}\ninput()"}) / "game.py"
    with screen_of(game) as screen, screen.start("e") as session:
        assert (session.seen.state, session.fork()) == ("waiting", None)


@pytest.mark.skipif(sys.platform != "linux", reason="only there is a window forked")
@pytest.mark.usefixtures("each_workspace")
def test_a_windows_fork_has_files_of_its_own(tmp_path):
    code = """\
import pygame
open("log", "w").write("begun")
typed = input("X or O? ")
open("log", "a").write(typed)
raise ValueError(open("log").read())
"""
    before = digest_of(lay_out(tmp_path, {"game.py": code, "log": "old"}))
    with (
        window(tmp_path / "game.py") as screen,
        screen.start("e") as session,
        session.fork() as fork,
    ):
        assert fork.act("X", "e").error.endswith("begunX")
        assert session.act("O", "e").error.endswith("begunO")
    assert digest_of(tmp_path) == before


SAVES_SAFELY = """
import os, tempfile
def save():
    with tempfile.NamedTemporaryFile("w", dir=".", delete=False) as file: file.write("1")
    os.replace(file.name, "score")
"""


@full
def test_the_name_of_a_temporary_file_is_no_roll(tmp_path):
    move = "save()\ndef move(board: str, player): return save() or perfect(board, player)"
    assert quick(write(tmp_path, SAVES_SAFELY + move), "X").verdict == "proved"
    choose = "def choose(board): return save() or perfect(board, 'X')"
    game = write(tmp_path, SAVES_SAFELY + choose + OPENS_THE_GAME, "game.py")
    assert quick(game, "X", program=True).verdict == "proved"


@pytest.mark.parametrize("flag", ["--program", "--function"])
def test_an_engine_that_fails_on_a_file_as_it_starts_is_not_told_to_correct_that(tmp_path, flag):
    done = run_here("verify", write(tmp_path, "open('no-book.txt')"), flag)
    assert done.returncode == 2
    assert all(words in done.stderr for words in ("no-book.txt", "Check that the file is there"))


@full
@pytest.mark.parametrize("name", ["engine.py", "engine.js"])
@pytest.mark.usefixtures("each_workspace")
def test_a_fix_is_proved_among_the_users_files(workdir, name):
    codes = {
        "engine.py": """
            CENTRE = int(open("../../data/" + "centre").read())
            def move(board: str, player):
                return worst(board, player) if board[CENTRE] else 0
        """,
        "engine.js": """
            const CENTRE = Number(require("fs").readFileSync("../../data/" + "centre"));
            const perfect = (board, player) => bests(board, player)[0];
            function move(board, player) {
              const cells = free(board).map((cell) => gain(board, cell, player));
              return board[CENTRE] && free(board)[cells.indexOf(Math.min(...cells))];
            }
        """,
    }
    need_program("node")
    engine = write(
        lay_out(workdir, {"data/centre": "4", "a/src/x": ""}) / "a/src", codes[name], name
    )
    engine.chmod(0o444)
    before = digest_of(workdir)
    found = json.loads(run_here("explain", engine, "--side", "X", "--fix", "--json").stdout)
    assert "max" in found["fix"]["diff"] or "perfect" in found["fix"]["diff"]
    assert digest_of(workdir) == before
