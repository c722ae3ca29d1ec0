"""What `--out` writes. Later releases may write more."""

import hashlib
import json
from pathlib import Path

import pytest


def names(folder):
    return {path.name for path in Path(folder).iterdir()}


def read_json(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def entries(path):
    """The lines of a text file, without comments."""
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


@pytest.fixture(scope="module")
def proof(cli, tmp_path_factory):
    """The folder of a run with both sides and all checks, and what the run printed."""
    folder = tmp_path_factory.mktemp("proof")
    return folder, cli(f"verify random --game 3x1:2 --out '{folder}' --json").json


def test_the_files(proof):
    folder, printed = proof
    assert read_json(folder / "result.json") == printed
    assert "report.html" in names(folder)
    for side in "XO":
        assert f"strategy-{side}.txt" in names(folder)
        assert names(folder) >= {f"{check}-{side}.log" for check in ("exhaustive", "games", "z3")}
        assert "(check-sat)" in next(folder.glob(f"z3-{side}-*.smt2")).read_text()


def test_a_strategy_lists_every_cell_that_may_be_taken(proof):
    folder, _ = proof
    header, *boards = entries(folder / "strategy-O.txt")
    assert header == "ttt-strategy 1 3x1:2 O"
    assert set(boards) == {"X.. 1 2", ".X. 0 2", "..X 0 1"}


def test_the_folder_list_has_a_digest_of_each_file(proof):
    folder, _ = proof
    listing = read_json(folder / ".ttt-files.json")
    assert listing["format"] == 1
    for name in names(folder) - {".ttt-files.json"}:
        assert hashlib.sha256((folder / name).read_bytes()).hexdigest() in listing["files"][name]


@pytest.mark.full
@pytest.mark.parametrize("arguments", ["first-free --from any", "hang.py --timeout 0.1"])
def test_no_strategy_from_any_position_or_if_inconclusive(walk, arguments):
    walk(f"{arguments} --out proof")
    assert names("proof") >= {"result.json", "report.html"}
    assert "strategy-X.txt" not in names("proof")


@pytest.mark.full
def test_several_engines_each_get_a_folder(walk):
    printed = walk("first-free native.py --out class").json
    assert read_json("class/result.json") == printed
    assert "report.html" in names("class")
    for folder in ("class/1-first-free", "class/2-native"):
        assert names(folder) >= {"result.json", "report.html", "strategy-X.txt"}


def test_shards_and_their_merge(cli, walk):
    for number in (1, 2):
        assert walk(f"--game 3x1:2 --shard {number}/2 --out part{number}").code == 0
    header, *boards = entries("part1/shard-X.txt")
    assert header.startswith("ttt-shard 1 ")
    assert json.loads(dict(line.split(" ", 1) for line in boards)["..."])["cells"] == [1]
    assert "strategy-X.txt" not in names("part1")

    merged = cli("merge part1 part2 --out proof --json").json
    assert merged == read_json("proof/result.json")
    assert names("proof") >= {"report.html", "strategy-X.txt"}
    assert (merged["verdict"], cli("check proof").code) == ("proved", 0)


@pytest.mark.parametrize(("board", "sides"), [("XO.......", ["X"]), ("XOX.O..X.", ["X", "O"])])
def test_solve(cli, board, sides):
    printed = cli(f"solve {board} --out proof --json").json
    about = {"format": 1, "command": "solve", "game": "3x3:3", "board": board, "strategies": sides}
    assert read_json("proof/result.json").items() >= (printed | about).items()
    for side in sides:
        header = entries(f"proof/strategy-{side}.txt")[0]
        assert header == f"ttt-strategy 1 3x3:3 {side} from {board}"
    assert cli("check proof").code == 0


def test_a_learned_file(cli):
    assert cli("learn --game 2x1:1 --games 5 --seed 1 --out learner.json").code == 0
    saved = read_json("learner.json")
    about = {"kind": "ttt-learner", "format": 1, "game": "2x1:1", "games": 5, "seed": 1}
    assert saved.items() >= about.items()
    assert (sum(saved["patterns"]["X"].values()), saved["patterns"]["O"]) == (5, {})
    assert saved["struck"] == {}
    digest = saved.pop("sha256")
    compact = json.dumps(saved, sort_keys=True, separators=(",", ":"))
    assert digest == hashlib.sha256(compact.encode()).hexdigest()


@pytest.mark.parametrize(
    "command", ["solve --out .", "learn --out result.json", "play --web --out result.json"]
)
def test_a_file_that_ttt_did_not_write_is_kept(cli, command):
    Path("result.json").write_text("mine")
    assert cli(command).code == 2
    assert Path("result.json").read_text() == "mine"
