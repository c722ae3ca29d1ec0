"""Every command, its flags, and each form of ENGINE."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ENGINE_FLAGS = (
    "--game --cmd --option --timeout --max-reruns "
    "--board --empty --marks --plays --args --answer --set"
)
FLAGS = {
    "verify": f"{ENGINE_FLAGS} --side --checks --from --jobs --seed --shard --max-memory "
    "--out --json",
    "replay": f"{ENGINE_FLAGS} --moves --side --start --draws --seed",
    "play": f"{ENGINE_FLAGS} --as --web --out",
    "merge": "--out --json",
    "check": "--help",
    "solve": "--game --each --max-seconds --max-memory --out --json",
    "tree": "--branching --depth --alpha-beta --json",
    "learn": "--out --games --seed --game --until-proved --max-rounds --json",
}
FIRST_FREE = {"win": 1, "draw": 1, "loss": 0, "fault": 0}  # as X on 3x1:2


@pytest.mark.parametrize("command", FLAGS)
def test_help_lists_every_flag(cli, command):
    run = cli(f"{command} --help")
    assert run.code == 0
    assert set(run.stdout.split()) >= set(FLAGS[command].split())


def test_the_installed_command_is_the_same_program(cli):
    script = shutil.which("ttt", path=Path(sys.executable).parent) or "ttt"
    done = subprocess.run([script, "solve", "--json"], capture_output=True, check=True)
    assert json.loads(done.stdout) == cli("solve --json").json


@pytest.mark.parametrize(
    ("engine", "win", "draw", "loss"),
    [
        ("", 71, 2, 0),
        ("any-best", 27456, 3584, 0),
        ("first-free", 83, 16, 58),
        ("random", 131184, 46080, 77904),
    ],
)
def test_built_in_engines_play_as_released(walk, engine, win, draw, loss):
    lines = walk(engine).json["sides"]["X"]["lines"]
    assert (lines["win"], lines["draw"], lines["loss"]) == (win, draw, loss)


@pytest.mark.parametrize("engine", ["minimax", "newell-simon", "search"])
def test_strong_built_in_engines_take_a_win(cli, engine):
    assert cli(f"replay {engine} --side X --start XX.OO.... --moves 2").code == 0
    assert cli(f"replay {engine} --side O --start XX..O.... --moves 3,2").code == 0


def test_search_takes_its_options(cli):
    switches = "alpha_beta table symmetry forced ordering dominance bounds fours threes"
    options = [f"{name}=on" for name in switches.split()]
    options += ["near=2", "best=8", "depth=4", "nodes=off"]
    assert cli("replay search --moves 0 --option " + " --option ".join(options)).code == 0
    assert cli("replay search --moves 0 --option no_such_option=on").code == 2


@pytest.mark.parametrize("engine", ["native.py", "native.py:move", "native:move"])
def test_python_engines(walk, engine):
    assert walk(f"{engine} --game 3x1:2").json["sides"]["X"]["lines"].items() >= FIRST_FREE.items()


@pytest.mark.usefixtures("_node")
@pytest.mark.parametrize(
    ("file", "before", "name"),
    [("a.js", "", ""), ("a.mjs", "export ", ":move"), ("a.cjs", "exports.move = ", ":move")],
)
def test_javascript_engines(cli, file, before, name):
    Path(file).write_text(before + 'function move(board, player) { return board.indexOf("."); }')
    assert cli(f"replay {file}{name} --side O --moves 0,1,3,2,6").code == 1


def test_a_file_runs_in_its_own_folder(cli):
    Path("bot").mkdir()
    Path("bot/cell.txt").write_text("4")
    Path("bot/reader.py").write_text("CELL = int(open('cell.txt').read())")
    Path("bot/main.py").write_text(
        "from reader import CELL\n"
        "def move(board, player): return CELL if board[CELL] == '.' else board.index('.')"
    )
    assert cli("replay bot/main.py --side O --moves 0,4,3,1,6").code == 1  # it follows the line


def test_a_name_wins_over_a_file(cli):
    Path("search").write_text("ttt-strategy 1 2x1:1 O\n")
    assert cli("replay search --game 3x3:3 --moves 0").code == 0
    assert cli("replay ./search --game 3x3:3 --moves 0").code == 2


def test_an_option_is_json_or_else_text(walk):
    run = walk("options.py --option number=3 --option text=three")
    assert run.json["sides"]["X"]["lines"]["loss"] == 58  # as first-free


@pytest.mark.parametrize(("flag", "sides"), [("", "XO"), ("--side both", "XO"), ("--side O", "O")])
def test_side(cli, flag, sides):
    result = cli(f"verify first-free {flag} --checks exhaustive --json").json
    assert set(result["sides"]) == set(sides)


def test_jobs_and_seed_change_no_count(walk):
    result = walk("first-free --jobs 2 --seed 7").json
    assert (result["seed"], result["sides"]["X"]["lines"]["loss"]) == (7, 58)


def test_k_defaults_to_the_shorter_side(walk):
    assert walk("first-free --game 3x2", side="O").json["game"] == "3x2:2"


def test_nothing_is_written_without_out(cli, walk):
    before = set(Path().rglob("*"))
    assert [walk("first-free").code, cli("solve").code, cli("play").code] == [1, 0, 0]
    assert set(Path().rglob("*")) == before


@pytest.mark.parametrize("board", ["X...O...X", "x../.o./..x", "'X__|_O_|__X'", "X---O---X"])
def test_boards_as_people_type_them(cli, board):
    result = cli(f"solve {board} --json").json
    assert (result["to_move"], result["value"]) == ("O", "draw")
    assert result["best"] in (1, 3, 5, 7)


@pytest.mark.parametrize(
    ("arguments", "value", "path"),
    [
        ("[[3,5],[2,9]]", 3, [0, 0]),
        ("tree.json", 3, [0, 0]),
        ("[3,5,2,9,12,5,23,23] --branching 2", 12, [1, 0, 0]),
        ("3,5,2,9 --branching 2", 3, [0, 0]),
        ("'3 5 2 9' --branching 2", 3, [0, 0]),
        ("[[3,5],[2,9]] --depth 1", 5.5, [1]),
    ],
)
def test_tree(cli, arguments, value, path):
    Path("tree.json").write_text("[[3,5],[2,9]]")
    result = cli(f"tree {arguments} --json").json
    assert (result["value"], result["path"]) == (value, path)


@pytest.mark.parametrize(
    ("flags", "typed", "asked"),
    [
        ("--as O", "", {"......... X"}),
        ("--as X", "4\n", {"....X.... O"}),
        ("", "c1\n", {"..X...... O"}),
        ("", "hint\nhelp\n4\nundo\n5\nnew\n6\n", {"....X.... O", ".....X... O", "......X.. O"}),
        ("", "4\nquit\n5\n", {"....X.... O"}),
    ],
)
def test_play_in_the_terminal(cli, program, flags, typed, asked):
    assert cli(f"play --cmd {program('first')} {flags}", typed).code == 0
    questions = Path("questions.txt").read_text().splitlines()
    assert set(questions) >= {f"3x3:3 {question}" for question in asked}
    assert "3x3:3 O...XX... O" not in questions  # 4 was taken back, or the game was left


def test_play_writes_a_page(cli):
    assert cli("play first-free --game 3x1:2 --web --out game.html").code == 0
    assert "<html" in Path("game.html").read_text(encoding="utf-8")


def test_the_seed_decides_what_is_learned(cli):
    for name, seed in [("first", 1), ("again", 1), ("other", 2)]:
        assert cli(f"learn --game 2x1:1 --games 9 --seed {seed} --out {name}").code == 0
    assert Path("first").read_bytes() == Path("again").read_bytes() != Path("other").read_bytes()
