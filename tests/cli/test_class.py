"""A whole class, and long runs: side by side, within the memory limit, and after Ctrl-C."""

import csv
import json
import pickle
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from tests.page_results import clicked_steps, with_levels
from tests.support import ROOT, need_program, run_here, run_json, write
from ttt._cli.grading import worker
from ttt._cli.grading.messages import Task
from ttt._cli.grading.names import folder_names
from ttt._cli.losses import FirstLoss
from ttt._formats.result.writing import to_json
from ttt._model.arguments import EngineArguments
from ttt._model.game import Game
from ttt._model.results import Counterexample
from ttt._model.settings import Settings
from ttt._subjects.programs.unplayable import Unplayable

QUICKLY = ("--side", "X", "--checks", "exhaustive")
PERFECT = "def move(board, player): return perfect(board, player)"
# It loses as X. As O it writes down its process id, and hangs.
LOSES_THEN_HANGS = """
    import os, pathlib, threading
    def move(board: str, player):
        if board.count(".") == 8:
            pathlib.Path("pid.part").write_text(str(os.getpid()))
            os.rename("pid.part", "hung.pid")
            threading.Event().wait()
        return board.index(".")
"""

# It moves first, and takes the first free cell.
PAGE = """<!doctype html>
<style>body { display: grid; grid: repeat(3, 80px) / repeat(3, 80px); }</style>
<body><script>
const cells = Array.from({ length: 9 }, () => document.createElement("button"));
const streaks = ["012", "345", "678", "036", "147", "258", "048", "246"];
const has = (mark) => streaks.some((s) => [...s].every((i) => cells[i].textContent === mark));
function reply() {
  if (!has("O")) cells.find((cell) => !cell.textContent).textContent = "X";
}
for (const cell of cells) {
  cell.onclick = () => {
    if (cell.textContent || has("X") || has("O")) return;
    cell.textContent = "O";
    reply();
  };
}
document.body.append(...cells);
reply();
</script>
"""


def hand_in(path, code):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    return write(path.parent, code, path.name)


def gradebook(folder):
    with Path(folder, "results.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_class_gets_a_true_table_a_spreadsheet_and_a_page_for_each(workdir):
    hand_in("ann/game.py", PERFECT)
    hand_in("José/game.py", "def move(board, player): return board.index('.')")
    Path("broken.py").write_text("x = 1\ndef move(:\n")
    engines = ["ann", "José/game.py", "broken.py"]
    done = run_here("verify", *engines, *QUICKLY, "--jobs", 2, "--out", "graded")

    assert done.returncode == 1
    assert "1 of 3 engines is proved never to lose 3x3:3 as X" in done.stdout
    assert "function  refuted 83/16/58" in done.stdout
    assert "Found in José/game.py as X: It loses the game" in done.stderr
    rows = gradebook("graded")
    assert [(row["engine"], row["verdict"], row["x_lost"]) for row in rows] == [
        ("ann", "proved", "0"),
        ("José/game.py:move", "refuted", "58"),
        ("broken.py", "error", ""),
    ]
    assert [(row["subject"], row["x_scope"], row["o_scope"]) for row in rows] == [
        ("the function game.py:move(board, player) of ann", "games", ""),
        ("the function game.py:move(board, player)", "games", ""),
        ("", "", ""),
    ]
    table = Path("graded/report.html").read_text("utf-8")
    pages = [Path("graded", row["page"]).read_text("utf-8") for row in rows]
    for row, page in zip(rows, pages, strict=True):
        assert f'href="{row["page"]}"' in table
        assert row["subject"] in table
        assert row["finding"] in page
        assert 'href="../report.html"' in page
    assert "line 2" in pages[2]
    assert "ACCEPTED  graded/1-ann/strategy-X.txt" in run_here("check", "graded").stdout

    # A second run leaves nothing of the first, and never writes over a teacher's notes.
    again = ("verify", "missing.py", "gone.py", "--jobs", 1, "--out", "graded")
    assert run_here(*again).returncode == 2
    assert not Path("graded/1-ann/report.html").exists()
    Path("graded/1-missing/report.html").write_text("See me.")
    assert "is not as ttt wrote it" in run_here(*again).stderr


@pytest.mark.full
def test_a_mixed_class_as_it_is_handed_in(workdir):
    need_program("cc")
    need_program("chromium", "chromium-browser")
    programs = ROOT / "examples" / "programs"
    hand_in("class/ann/game.py", PERFECT)
    for student, sample in {"bob": "loop_slip.py", "cat": "remembers_last.c"}.items():
        Path("class", student).mkdir()
        shutil.copy(programs / sample, Path("class", student, "game" + Path(sample).suffix))
    Path("class/dan").mkdir()
    Path("class/dan/index.html").write_text(PAGE)
    hand_in("class/eve/game.py", "def move(:")
    hand_in(
        "class/fay/game.py",
        "import threading\ndef move(board: str, player): threading.Event().wait()",
    )
    folders = sorted(f"{folder}/" for folder in Path("class").iterdir())
    how = ["--checks", "exhaustive", "--timeout", 10, "--out", "graded"]
    done = run_here("verify", *folders, *how)

    assert done.returncode == 1
    rows = gradebook("graded")
    assert [(row["engine"], row["verdict"], row["x_lost"], row["o_lost"]) for row in rows] == [
        ("ann", "proved", "0", "0"),
        ("bob", "refuted", "", "19"),
        ("cat", "refuted", "", "14"),
        ("dan", "refuted", "58", ""),
        ("eve", "error", "", ""),
        ("fay", "inconclusive", "", ""),
    ]
    pages = {row["engine"]: Path("graded", row["page"]).read_text("utf-8") for row in rows}
    for name, page in pages.items():
        assert name in page.partition("<h1><b>")[2].partition("</b>")[0]
        assert f"\n{name} " in done.stdout
    assert "with Enter after each" in pages["bob"]
    assert 'src="data:image/png;base64,' in pages["dan"]
    assert "def move(:" in pages["eve"]
    assert "It was working on this board" in pages["fay"]
    assert "ACCEPTED  graded/1-ann/strategy-O.txt" in run_here("check", "graded").stdout


@pytest.mark.parametrize(
    ("folders", "names"),
    [
        (["class/ann/", "class/bob"], ["ann", "bob"]),
        (["class/ann/src", "class/bob/src", "class/cat"], ["ann/src", "bob/src", "cat"]),
        (["class/ann", "class/../class/ann"], ["ann", "ann"]),
    ],
)
def test_a_row_is_named_after_its_folder(workdir, folders, names):
    for folder in folders:
        Path(folder).mkdir(parents=True, exist_ok=True)
    assert folder_names([*folders, "minimax"]) == dict(zip(folders, names, strict=True))


@pytest.mark.full
@pytest.mark.usefixtures("writable")
def test_an_engine_that_takes_too_much_memory_beside_others_is_judged_alone(workdir):
    """Either fits the limit alone, so only the want of room for both can stop the hog."""
    hog = """
        import os, pathlib, threading
        if not os.path.exists("hog.pid"):
            pathlib.Path("pid.part").write_text(str(os.getpid()))
            os.rename("pid.part", "hog.pid")
            hoard = b"x" * 450 * 2**20
            threading.Event().wait()
        def move(board, player): return perfect(board, player)
    """
    outlasts_the_hog = """
        import pathlib, psutil, threading
        hoard = b"x" * 150 * 2**20
        def is_hog_stopped():
            try:
                return psutil.Process(int(pathlib.Path("hog.pid").read_text())).status() == "zombie"
            except FileNotFoundError:
                return False
            except psutil.NoSuchProcess:
                return True
        while not is_hog_stopped():
            threading.Event().wait(0.1)
        del hoard
        def move(board, player): return board.index(".")
    """
    engines = [hand_in("hog.py", hog), hand_in("patient.py", outlasts_the_hog)]
    _, printed = run_json("verify", *engines, *QUICKLY, "--jobs", 2, "--max-memory", 600)
    assert [row["verdict"] for row in printed["results"]] == ["proved", "refuted"]


def test_a_lost_worker_costs_one_row_and_proves_nothing(workdir):
    Path("killer.py").write_text("import os\nos.kill(os.getppid(), 9)\n" + PERFECT)
    done = run_here("verify", "killer.py", "minimax", *QUICKLY, "--jobs", 1, "--out", "graded")
    lost, after = gradebook("graded")
    assert (done.returncode, lost["verdict"], after["verdict"]) == (4, "error", "proved")
    assert "ended early" in Path("graded", lost["page"]).read_text("utf-8")


def judged_in_this_process(monkeypatch, tmp_path, verify, out=None):
    monkeypatch.setattr(worker, "verify", verify)
    task = Task(1, "ann", True, EngineArguments("class/ann", options={}), None, Settings(), out)
    (tmp_path / "tasks").write_bytes(pickle.dumps(task))
    with (tmp_path / "tasks").open("rb") as tasks, (tmp_path / "news").open("wb") as news:
        worker.serve(tasks, news)
    return (tmp_path / "news").read_bytes()


def test_a_worker_sends_back_little_but_all_that_the_json_holds(monkeypatch, tmp_path):
    whole = with_levels(clicked_steps())
    sent = judged_in_this_process(monkeypatch, tmp_path, lambda *_, **__: whole)
    assert len(sent) < 5000
    assert to_json(pickle.loads(sent).result) == to_json(whole) | {"engine": "ann"}


def test_a_fault_in_ttt_costs_one_row(monkeypatch, tmp_path):
    sent = judged_in_this_process(monkeypatch, tmp_path, lambda *_, **__: 1 / 0)
    assert pickle.loads(sent).result.exit_code == 3


def test_a_page_that_cannot_be_played_leaves_a_screenshot(monkeypatch, workdir):
    def refuse(*_, **__):
        raise Unplayable("No board was found.", clicked_steps())

    judged_in_this_process(monkeypatch, workdir, refuse, out=workdir / "row")
    monkeypatch.setattr("ttt._run.verify", refuse)
    done = run_here("verify", "index.html", "--out", "alone")
    assert (done.returncode, "screenshot.png" in done.stderr) == (2, True)
    assert Path("alone/screenshot.png").read_bytes() == clicked_steps()[-1].picture
    for folder in ("row", "alone"):
        page = Path(folder, "report.html").read_text("utf-8")
        assert "No board was found." in page
        assert 'src="data:image/png;base64,' in page


def interrupted_once_it_hangs(*arguments):
    """Returns the exit code, stdout and stderr, and what stderr held before Ctrl-C."""
    command = [sys.executable, "-m", "ttt", "verify", *arguments, "--checks", "exhaustive"]
    with Path("stderr").open("w") as errors:
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True)
    with process:
        while not Path("hung.pid").exists() and process.poll() is None:
            time.sleep(0.05)
        engine = psutil.Process(int(Path("hung.pid").read_text()))
        before = Path("stderr").read_text()
        process.send_signal(signal.SIGINT)
        output = process.stdout.read()
    _, alive = psutil.wait_procs([engine], timeout=1)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)
    return process.returncode, output, Path("stderr").read_text(), before


posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")


@pytest.mark.full
@posix_only
@pytest.mark.usefixtures("writable")
def test_ctrl_c_keeps_the_rows_that_are_done(workdir):
    hand_in("slow.py", LOSES_THEN_HANGS)
    arguments = ["first-free", "slow.py", "minimax", "--jobs", "1", "--out", "graded", "--json"]
    code, output, errors, _ = interrupted_once_it_hangs(*arguments)
    assert code == 130
    assert [row["engine"] for row in json.loads(output)["results"]] == ["first-free"]
    assert [row["engine"] for row in gradebook("graded")] == ["first-free"]
    assert "bears out the refutation" in run_here("check", "graded").stdout
    for text in (errors, Path("graded/report.html").read_text("utf-8")):
        assert "left out 2 more engines: slow.py, minimax" in text


@posix_only
@pytest.mark.parametrize("as_json", [pytest.param(False, marks=pytest.mark.full), True])
@pytest.mark.usefixtures("writable")
def test_a_loss_is_told_at_once_and_drawn_on_ctrl_c(workdir, as_json):
    hand_in("slow.py", LOSES_THEN_HANGS)
    flags = ["--json"] if as_json else []
    code, output, errors, before = interrupted_once_it_hangs("slow.py", *flags)
    assert code == 130
    assert "Found in slow.py as X: It loses the game" in before
    assert "[X]" in (errors if as_json else output)
    assert (output == "") == as_json


def test_a_loss_in_a_game_that_a_stored_file_brought_is_told_without_boards():
    first_loss = FirstLoss("wide.txt", Game())
    assert first_loss.in_full() == ""
    first_loss.hear("O", Counterexample("loss", "." * 12, (0, 4, 1, 5, 2)))
    assert first_loss.in_full().endswith("failed as O.\nIt loses the game 0 4 1 5 2.")


def test_the_number_of_random_games_can_be_set():
    _, result = run_json("verify", "--side", "X", "--checks", "games", "--games", 3)
    assert result["sides"]["X"]["details"]["games"].startswith("3 ")
