"""Files that the release wrote still open, however an editor has saved them since.

The files are in `tests/samples/`, without their logs and pages. Never write them again with a
later version: that would test it against itself.
"""

import codecs
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

WAYS_TO_SAVE = {
    "as written": lambda text: text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-8 BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
}


@pytest.fixture(params=WAYS_TO_SAVE)
def save_again(request):
    """Save a file, or every file in a folder, in one of the ways above."""

    def save(path):
        for file in [path, *path.rglob("*")]:
            if file.is_file():
                file.write_bytes(WAYS_TO_SAVE[request.param](file.read_text(encoding="utf-8")))
        return path

    return save


def counts(run):
    lines = run.json["sides"]["X"]["lines"]
    return lines["win"], lines["draw"], lines["loss"], lines["fault"]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("strategy-1.txt", 0),
        ("result-1", 0),
        ("solve-1", 0),
        ("solve-draw-1", 0),
        ("several-proved-1", 0),
        ("refuted-1", 1),
        ("several-1", 4),  # one of its engines could not be loaded
        ("from-any-1", 4),
        ("shards-1/1", 4),
    ],
)
def test_check(cli, sample, save_again, name, code):
    assert cli(f"check {save_again(sample(name))}").code == code


@pytest.mark.parametrize(
    ("name", "verdict", "lines"),
    [
        ("shards-1", "proved", (71, 2, 0, 0)),
        ("shards-random-1", "proved", (24, 0, 0, 0)),
        ("shards-refuted-1", "refuted", (2, 0, 0, 2)),
    ],
)
def test_merge(cli, sample, save_again, name, verdict, lines):
    save_again(sample(name))
    run = cli(f"merge {name}/1 {name}/2 --json")
    assert (run.json["verdict"], counts(run)) == (verdict, lines)


def test_merge_keeps_chances_and_draws(cli, sample):
    folder = sample("shards-refuted-1")
    run = cli(f"merge {folder}/1 {folder}/2 --json")
    side = run.json["sides"]["X"]
    assert (run.code, side["odds"]["fault"], side["counterexample"]["draws"]) == (1, 0.05, "/7")


@pytest.mark.parametrize(
    ("folders", "code"),
    [("shards-1/1", 4), ("shards-1/1 shards-1/1", 2), ("shards-1/1 shards-random-1/2", 2)],
    ids=["one is missing", "given twice", "of two runs"],
)
def test_merge_needs_each_shard_once(cli, sample, folders, code):
    sample("shards-1")
    sample("shards-random-1")
    assert cli(f"merge {folders}").code == code


def test_a_strategy_plays_its_own_game_and_side(cli, sample, save_again):
    strategy = save_again(sample("refuted-1") / "strategy-O.txt")
    result = cli(f"verify {strategy} --checks exhaustive --json").json
    assert (result["game"], list(result["sides"])) == ("4x1:2", ["O"])
    lines = result["sides"]["O"]["lines"]
    assert (lines["win"], lines["draw"], lines["loss"]) == (4, 8, 12)


def test_a_learned_file_plays_as_it_did(walk, sample):
    assert counts(walk(sample("learned-1.json"))) == (3250, 1003, 1160, 0)


def test_a_taught_learner_avoids_what_was_struck_out(walk, sample, save_again):
    lines = walk(save_again(sample("learned-taught-1.json")), side="O").json["sides"]["O"]["lines"]
    assert (lines["draw"], lines["loss"]) == (2, 2)  # untaught, it loses 4


def test_the_folder_list_says_which_files_may_be_replaced(cli, sample, save_again):
    folder = sample("solve-draw-1")
    save_again(folder / ".ttt-files.json")
    (folder / "notes.txt").write_text("mine")
    assert cli(f"solve XO....... --out {folder}").code == 0
    assert not (folder / "strategy-O.txt").exists()
    assert (folder / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "file", "old", "new", "command", "code"),
    [
        ("result-1", "result-1/result.json", '"win": 71', '"win": 70', "check", 1),
        ("result-1", "result-1/result.json", '"format": 1', '"format": 99', "check", 2),
        ("solve-1", "solve-1/result.json", '"best": 4', '"best": 2', "check", 1),
        ("solve-1", "solve-1/result.json", '"best": 4', '"best": 2', "solve --out", 2),
        ("learned-1.json", "learned-1.json", '"games": 20', '"games": 21', "verify", 2),
    ],
)
def test_a_changed_file_is_noticed(cli, sample, name, file, old, new, command, code):
    sample(name)
    Path(file).write_text(Path(file).read_text().replace(old, new))
    assert cli(f"{command} {name}").code == code


def run_checker_alone(*paths):
    """Run a copy of `checker.py` in a Python that can import only the standard library."""
    shutil.copy(files("ttt") / "checker.py", "checker.py")
    return subprocess.run([sys.executable, "-I", "-S", "checker.py", *paths]).returncode


def test_the_checker_alone(sample, save_again):
    paths = sample("strategy-1.txt"), sample("solve-1") / "strategy-X.txt"
    assert run_checker_alone(*map(save_again, paths)) == 0


@pytest.mark.parametrize(
    ("first_entry", "code"),
    [
        pytest.param("# a comment\nX........ 4", 0, id="a comment"),
        pytest.param("X........ 0", 1, id="an illegal move"),
        pytest.param("X........ 1 4", 1, id="a losing move"),
        pytest.param("", 1, id="a missing board"),
        pytest.param("X........ 4\nX........ 4", 2, id="a board listed twice"),
    ],
)
def test_check_and_the_checker_judge_alike(cli, sample, first_entry, code):
    path = sample("strategy-1.txt")
    path.write_text(path.read_text().replace("X........ 4", first_entry))
    assert cli(f"check {path}").code == run_checker_alone(path) == code
