"""From a course site's download to the gradebook."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from tests.program_driver import play
from tests.program_writer import Style
from tests.subjects.test_handed_in import notebook, zipped
from tests.support import PERFECT, ROOT, SAMPLES, outcome, run_here, run_json, write
from ttt._cli.grading.reuse import Record
from ttt._formats.folder import subfolder
from ttt._formats.rubric import read_rubric
from ttt._model.errors import BadInput, GaveUp
from ttt._model.results import Counterexample
from ttt._report.scores import graded_by, score_rows

QUICKLY = ("--side", "X", "--checks", "exhaustive")
GOOD = "def move(board, player): return perfect(board, player)"
FIRST_FREE = "def move(board, player): return board.index('.')"
FOR_TWO = """
board = list("123456789")
lines = ["012", "345", "678", "036", "147", "258", "048", "246"]
for mark in "XOXOXOXOX":
    print("\\n".join(" | ".join(board[row : row + 3]) for row in (0, 3, 6)))
    while (typed := input(f"{mark}, your move (1-9): ")) not in board or not typed.isdigit():
        print("Try again.")
    board[int(typed) - 1] = mark
    if any(all(board[int(cell)] == mark for cell in line) for line in lines):
        print(mark, "wins")
        break
else:
    print("A draw")
"""


def rubric(text, name="rubric.toml"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(f"[points]\n{text}")
    return Path(name)


def read(path):
    return json.loads(Path(path).read_text("utf-8"))


def rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def recipe(language, start=""):
    page = (ROOT / "docs" / "class.md").read_text("utf-8")
    return re.search(rf"(?ms)^```{language}\n({start}.*?)^```", page)[1]


def shell(script, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(["sh", "-c", script], env=os.environ | variables | {"PATH": path})


def test_a_download_gets_its_scores_and_a_second_run_judges_only_what_changed(workdir):
    course = {
        "all/=李 j.smith/game.py": PERFECT + GOOD,
        "all/bob.zip": zipped({"hw/a.ipynb": notebook(FIRST_FREE)}),
        "all/cat.py": (SAMPLES / "class/syntax_error/tictactoe.py").read_text(),
        "all/dan.py": "import a_library_that_is_missing",
        "__MACOSX/all/._cat.py": "",
    }
    Path("download.zip").write_bytes(zipped(course))
    rubric('Never_Loses = 5\n"mine.py:is_free" = 0.5', "teacher/rubric.toml")
    Path("teacher/mine.py").write_text("def is_free(board, player, cell): return True")
    command = ["verify", "--class", "download.zip", "--rubric", "teacher/rubric.toml", *QUICKLY]
    command += ["--out", "graded"]
    first = run_here(*command)

    assert rows("graded/scores.csv") == [
        ["engine", "score", "out_of", "needs_a_look", "never-loses", "mine.py:is_free"],
        ["'=李 j.smith", "5.5", "5.5", "", "5", "0.5"],
        ["bob.zip", "0.5", "5.5", "", "0", "0.5"],
        ["cat.py", "0", "5.5", "", "0", "0"],
        ["dan.py", "0", "5.5", "yes", "", ""],
    ]
    assert re.search(r"cat.py .* a syntax error in cat.py, line \d+: ", first.stdout)
    assert all(row[-4] for row in rows("graded/results.csv"))  # each has a digest
    assert "=李 j.smith</b>" in Path("graded/1-李-j.smith/report.html").read_text("utf-8")
    lost, kept = read("graded/2-bob/gradescope.json")["tests"]
    assert (lost["score"], lost["max_score"], lost["status"]) == (0, 5, "failed")
    assert (kept["score"], kept["status"]) == (0.5, "passed")
    assert "ttt replay download.zip/all/bob.zip/hw/a.ipynb" in lost["output"]
    assert "needs a look" in read("graded/4-dan/gradescope.json")["output"]

    tables = ["graded/result.json", "graded/results.csv", "graded/scores.csv"]
    before = [Path(name).read_bytes() for name in tables]
    Path("graded/2-bob/notes.txt").write_text("See me.")
    again = run_here(*command)
    assert ("Reusing 3 " in again.stderr, again.stdout) == (True, first.stdout)
    assert [Path(name).read_bytes() for name in tables] == before

    del course["all/dan.py"]
    course["all/cat.py"] = course["all/al.py"] = "def move(:"
    Path("download.zip").write_bytes(zipped(course))
    Path("graded/1-李-j.smith/strategy-X.txt").unlink()
    assert "Reusing 1 " in run_here(*command).stderr
    assert Path("graded/3-bob/strategy-X.txt").exists()
    assert [path.name for path in Path("graded/2-bob").iterdir()] == ["notes.txt"]
    assert "ACCEPTED" in run_here("check", "graded").stdout


@pytest.mark.parametrize("change", ["flag", "claim", "points", "data"])
def test_any_change_rules_out_reuse(workdir, monkeypatch, change):
    seen = []

    def note_the_inputs(tasks, out):
        seen.append(tasks[0].inputs)
        raise BadInput("That is far enough.")

    monkeypatch.setattr("ttt._cli.grading.grade.reuse", note_the_inputs)
    monkeypatch.setattr("ttt._cli.grading.grade._require_sound_claims", lambda _: None)
    Path("class/ann").mkdir(parents=True)
    files = {"claim": Path("mine.py"), "data": Path("class/ann/.book")}
    for file in files.values():
        file.write_text("")
    command = ["verify", "--class", "class", "--rubric", rubric('"mine.py:a" = 1'), "--out", "out"]
    run_here(*command)
    run_here(*command, "--jobs", 1)
    if change in files:
        files[change].write_text("# new")
    rubric(f'"mine.py:a" = {1 + (change == "points")}')
    run_here(*command, "--seed", int(change == "flag"))
    assert seen[0] == seen[1] != seen[2]


def test_a_stored_record_is_still_read():
    record = msgspec.convert(read(SAMPLES / "graded-1.json"), Record)
    assert [mark.score for mark in record.marks] == [0, None]


@pytest.mark.full
def test_a_budget_keeps_a_confirmed_loss_and_its_result_is_not_reused(workdir):
    Path("class").mkdir()
    spins_as_o = (
        "def move(board: str, player):\n while player == 'O': pass\n return board.index('.')"
    )
    write("class", spins_as_o, "slow.py")
    write("class", "while True: pass", "stuck.py")
    how = ["--checks", "exhaustive", "--scope", "positions", "--budget", 3, "--out", "out"]
    slow, stuck = run_json("verify", "--class", "class", *how)[1]["results"]
    assert [side["verdict"] for side in slow["sides"].values()] == ["refuted", "inconclusive"]
    assert "budget of 3 s" in slow["sides"]["O"]["reason"]
    assert (stuck["verdict"], len(stuck["source_digest"])) == ("inconclusive", 64)
    assert not list(Path("out").rglob("graded.json"))


@pytest.mark.parametrize(("level", "code"), [("all", 1), ("best", 4)])
def test_a_loss_stays_if_the_run_gives_up_between_two_settings(monkeypatch, level, code):
    def give_up(subject, settings, watch):
        watch.on_failure("O", Counterexample("loss", "." * 9, (0, 1, 3, 2, 6)))
        raise GaveUp("No more time.")

    monkeypatch.setattr("ttt._run.verify_subject", give_up)
    assert outcome("verify", "--level", level)[0] == code


@pytest.mark.full
def test_a_game_for_two_people_earns_only_its_rules(workdir):
    Path("two.py").write_text(FOR_TWO)
    points = rubric("never-loses = 5\nrefuses-taken = 1")
    assert outcome("verify", "two.py", "--rubric", points, "--out", "out")[0] == 2
    assert rows("out/scores.csv")[1] == ["two.py", "1", "6", "", "0", "1"]


@pytest.mark.parametrize(("last_line", "look"), [("raise TypeError", "yes"), ("", "")])
def test_a_crash_after_the_last_move_gets_no_full_marks_in_silence(workdir, last_line, look):
    game = Style(starter="program", engine="first-free").source
    result = play(f"{game}\n{last_line}", claims=("beatable",))
    graded = graded_by(read_rubric(rubric("beatable = 2")), result)
    assert score_rows([graded])[1][1:] == [2, 2, look, 2]


def test_one_function_shows_its_scores_and_its_rules_need_a_look(workdir):
    points = rubric("never-loses = 5\nends-on-time = 1")
    code, output, _ = outcome("verify", "--rubric", points, *QUICKLY)
    assert (code, output.splitlines()[-1].split()) == (4, ["minimax", "5", "6", "yes", "5"])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("never-looses = 1", "Did you mean never-loses?"),
        ("blocks = -1", "no number from 0 up"),
        ("blocks = true", "no number from 0 up"),
        ("blocks = 1\nBlocks = 2", "twice"),
        ("mine.py:a = 1", "is not TOML"),
        ("", "gives no points"),
        ('"mine.py:crashes" = 1', "is at fault, not the engine"),
    ],
)
def test_a_faulty_rubric_is_refused_before_the_class_is_run(workdir, text, said):
    Path("mine.py").write_text("def crashes(board, player, cell): return 1 / 0")
    code, output, errors = outcome("verify", "minimax", "random", "--rubric", rubric(text))
    assert (code, output, said in errors) == (2, "", True)


@pytest.mark.parametrize("flags", [("--class", "nothing"), ("--budget", "0")])
def test_bad_flags(workdir, flags):
    assert outcome("verify", *flags)[0] == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_rubric_as_windows_saves_it(workdir, encoding):
    text = '[points]\r\n"same-as=minimax" = 1\r\n"same-as=a.py" = 2\r\n'
    (workdir / "a.toml").write_bytes(text.encode(encoding))
    claims = [criterion.claim for criterion in read_rubric(workdir / "a.toml")]
    assert claims == ["same-as=minimax", f"same-as={workdir / 'a.py'}"]


def test_a_folder_is_named_after_its_engine():
    names = ["Jose\u0301", "j.smith", "a/game.py:move", "..", "hw.zip"]
    folders = ["1-José", "1-j.smith", "1-game", "1-engine", "1-hw"]
    assert [subfolder(1, name) for name in names] == folders


@pytest.mark.full
def test_two_folders_that_end_alike_are_headed_apart(workdir):
    for student, code in {"ann": FIRST_FREE, "bob": "def move(:"}.items():
        Path(student, "src").mkdir(parents=True)
        Path(student, "src/game.py").write_text(code)
    run_here("verify", "ann/src", "bob/src", *QUICKLY, "--out", "out")
    assert " of ann/src</b>" in Path("out/1-src/report.html").read_text("utf-8")
    assert "<b>bob/src</b>" in Path("out/2-src/report.html").read_text("utf-8")


posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it runs sh")


@posix_only
@pytest.mark.full
def test_the_autograder_of_the_manual(workdir):
    for folder in ("submission", "source", "results"):
        Path(folder).mkdir()
    Path("source/rubric.toml").write_text(recipe("toml"))
    Path("submission/game.py").write_text("def move(board: str, player): return 9")
    assert shell(recipe("sh", "#!"), AUTOGRADER=str(workdir)).returncode == 0
    results = read("results/results.json")
    assert [test["max_score"] for test in results["tests"]] == [6, 3, 1]
    assert results["tests"][0]["output"].startswith("As X: It plays an illegal move")


@posix_only
@pytest.mark.full
def test_the_ci_job_of_the_manual(workdir):
    shutil.copy(SAMPLES / "class/levels/game.py", "game.py")
    assert shell(re.search("run: (ttt .*)", recipe("yaml"))[1]).returncode == 0
