"""Verdicts, and the API: what makes each one, and what can never make a proof."""

import json
import os
import pty
import re
import subprocess
import sys
from functools import cache, partial

import pytest

import ttt
from tests.support import (
    ENGINES,
    first_in_ci,
    quick,
    replay_command,
    run,
    run_here,
    run_json,
    write,
)
from ttt import engine
from ttt._model.errors import Disagreement, GaveUp

GREEDY = ENGINES / "greedy.py"
WALK = ("--checks", "exhaustive")


def test_json_holds_what_the_contract_names(workdir):
    code, result = run_json("verify", GREEDY)
    assert (code, result["format"], result["game"], result["verdict"]) == (1, 1, "3x3:3", "refuted")
    assert result["engine"].endswith("greedy.py:move")
    assert "tested, but not proved" in result["assumptions"][0]
    x, o = result["sides"]["X"], result["sides"]["O"]
    assert (x["verdict"], x["positions"], x["counterexample"]) == ("proved", 85, None)
    assert x["checks"] == {"exhaustive": "proved", "games": "unrefuted", "z3": "proved"}
    assert o["lines"] == {"win": 318, "draw": 135, "loss": 4, "fault": 0}
    assert (o["counterexample"]["kind"], o["counterexample"]["moves"]) == (
        "loss",
        [0, 4, 8, 2, 6, 7, 3],
    )
    assert list(workdir.iterdir()) == []


@pytest.mark.full
def test_a_failure_is_explained_and_what_it_prints_works(workdir):
    text = run_here("verify", GREEDY, "--side", "o", "--scope", "positions", *WALK).stdout
    assert "Its second move, the top right corner (2), threw the game away." in text
    assert "Any edge (1, 3, 5, 7) would have held." in " ".join(text.split())
    assert " X  + [O]" in text
    replayed = run_here(*replay_command(text))
    assert (replayed.returncode, "It loses the game 0 4 8 2 6 7 3" in replayed.stdout) == (1, True)
    pasted = re.search(r"A test to paste:(.*assert_unbeatable[^\n]*)", text, re.DOTALL)[1]
    scope = {}
    exec(pasted.replace("\n    ", "\n"), scope)
    with pytest.raises(AssertionError, match="0 4 8 2 6 7 3"):
        scope["test_never_loses_as_o"]()


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ("0,4", "It is the opponent's move"),
        ("0,1", "at move 2 it plays 4, not 1"),
        ("0", "Next it plays 4"),
        ("0 4 1 2 3 6", "follows the line and wins"),
    ],
)
def test_replay_of_a_line_that_does_not_lose(moves, said):
    done = run_here("replay", "--side", "O", "--moves", moves)
    assert (done.returncode, said in done.stdout) == (0, True)


def test_lambdas_closures_and_partials_run_in_a_child_process():
    parent = os.getppid()

    @cache
    def closure(board, player, game):
        assert os.getppid() != parent
        assert (game.width, game.height, game.k) == (3, 3, 3)
        return engine.move(board, player)

    assert quick(closure, "X").verdict == "proved"
    assert quick(lambda board, player: board.index("."), scope="positions").verdict == "refuted"
    assert quick(partial(engine.move), "X", scope="positions").verdict == "proved"


def test_an_engine_that_exits_with_status_0_cannot_pass_pytest():
    with pytest.raises(AssertionError, match="exited with status 0"):
        ttt.assert_unbeatable(lambda board, player: os._exit(0), side="X")


@pytest.mark.parametrize(
    ("answer", "kind", "said"),
    first_in_ci(
        ("0", "illegal", "0, which is taken"),
        ("1 / 0", "crash", "ZeroDivisionError"),
        ("__import__('sys').exit(0)", "crash", "SystemExit"),
        ("__import__('os').abort()", "crash", "signal 6"),
        *((each, "illegal", "It answered") for each in ("None", "True", "set()", "9", "-1")),
        *(
            (each, "illegal", "not a cell")
            for each in ("'1'", "1.0", "[1]", "{1, 'a'}", "object()")
        ),
    ),
)
def test_a_fault_on_one_board_refutes(tmp_path, answer, kind, said):
    code = f"""
        def move(board, player):
            return {answer} if board == "X...O...X" else perfect(board, player)
    """
    side = quick(write(tmp_path, code), checks=["exhaustive", "z3"], scope="positions").sides["O"]
    found = side.counterexample
    assert (side.verdict, found.kind, found.moves) == ("refuted", kind, (0, 4, 8))
    assert said in found.detail
    assert side.lines.fault == 2
    assert side.checks["z3"].status == "refuted"


@pytest.mark.parametrize(
    "body", first_in_ci("raise ValueError('boom')", "return 99", "return None")
)
def test_a_native_engine_that_always_fails_is_refuted_with_its_own_traceback(tmp_path, body):
    (tmp_path / "bad.py").write_text(f"def move(board, player):\n    {body}\n")
    found = quick(tmp_path / "bad.py", side="X").sides["X"].counterexample
    assert found.moves == ()
    assert ("bad.py" in found.detail) == ("raise" in body)
    assert "function_host" not in found.detail


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_hang_is_inconclusive(tmp_path, jobs):
    code = """
        def move(board: str, player):
            while board == "X...O...X": pass
            return perfect(board, player)
    """
    result = quick(
        write(tmp_path, code), timeout=2, jobs=jobs, checks=["exhaustive", "games", "z3"]
    )
    side = result.sides["O"]
    assert (side.verdict, side.lines, result.exit_code) == ("inconclusive", None, 4)
    assert "X...O...X within 2 s" in side.reason
    with pytest.raises(AssertionError, match="INCONCLUSIVE"):
        ttt.assert_unbeatable("minimax", checks=["games"], side="X")


def test_a_hang_at_import_is_inconclusive(tmp_path, monkeypatch):
    monkeypatch.setattr("ttt._subjects.functions.child._LOAD_GRACE", 0)
    assert quick(write(tmp_path, "while True: pass"), timeout=0.5).verdict == "inconclusive"


@pytest.mark.parametrize(("times", "verdict"), [("once", "proved"), ("always", "inconclusive")])
@pytest.mark.usefixtures("writable")
def test_a_killed_worker_is_retried_or_leaves_no_verdict(tmp_path, times, verdict):
    code = f"""
        import os, signal
        def move(board: str, player):
            if board == "X.......O" and not os.path.exists("once"):
                open({times!r}, "w").close()
                os.kill(0, signal.SIGKILL)
            return perfect(board, player)
    """
    assert quick(write(tmp_path, code), "X", jobs=2).verdict == verdict


def test_the_memory_limit_is_inconclusive_and_says_how_far_it_got(monkeypatch):
    monkeypatch.setattr("ttt._processes.watch._EVERY_SECONDS", 0)  # or a loss may come first
    # What this process shares with others would blur so low a limit.
    monkeypatch.setattr("ttt._processes.watch.Watch._megabytes", lambda _: 2)
    side = quick("random", game="5x4:4", max_memory=1).sides["O"]
    assert (side.verdict, side.lines) == ("inconclusive", None)
    assert "limit of 1 MB" in side.reason
    assert "had reached move" in side.reason


def test_what_an_engine_prints_never_reaches_the_output(workdir):
    code = """
        import os, sys
        print('{"verdict": "refuted"}')
        def move(board, player):
            os.write(1, b"\\x1b[2J" * 3000)
            print("é", file=sys.stderr)
            return perfect(board, player)
    """
    done = run("verify", write(workdir, code), "--json", "--side", "X", "--out", "out", *WALK)
    assert (json.loads(done.stdout)["verdict"], done.stderr.count("\x1b")) == ("proved", 0)
    log = (workdir / "out/engine.log").read_text()
    assert "\\x1b[2J" in log
    assert len(log) < 200_000


def test_escape_codes_in_an_error_stay_text(workdir):
    path = write(workdir, "def move(board: str, player): raise ValueError('\\x1b[31m')")
    assert "\\x1b[31m" in run_here("verify", path, "--side", "X", "--checks", "exhaustive").stdout


def test_z3_past_its_limit_or_unknown_is_no_proof(monkeypatch):
    def unknown(*_):
        raise GaveUp("Z3 answered unknown.")

    monkeypatch.setattr("ttt._checks.smt.solving.judge", unknown)
    assert quick("minimax", checks=["z3"]).verdict == "inconclusive"
    monkeypatch.setattr("ttt._verifying.by_z3.MAX_POSITIONS", 10)
    assert quick("minimax", checks=["z3"]).verdict == "inconclusive"


@pytest.mark.parametrize("other", ["z3", "games"])
def test_checks_that_disagree_are_a_fault_in_ttt(monkeypatch, other):
    monkeypatch.setattr("ttt._checks.exhaustive.Walk._found", lambda *_: None)
    with pytest.raises(Disagreement):
        quick("first-free", checks=["exhaustive", other])


@pytest.mark.full
def test_from_any_finds_what_play_from_the_start_never_reaches(workdir):
    code = "def move(board, player): return 3 if board == 'XOX......' else perfect(board, player)"
    path = write(workdir, code)
    assert quick(path).verdict == "proved"
    exit_code, result = run_json("verify", path, "--side", "O", "--from", "any", "--out", "out")
    found = result["sides"]["O"]["counterexample"]
    assert (exit_code, found["start"], found["moves"][0]) == (1, "XOX......", 3)
    assert not list(workdir.glob("out/strategy-*"))
    text = run_here("verify", path, "--side", "O", "--from", "any", "--checks", "exhaustive").stdout
    assert run_here(*replay_command(text)).returncode == 1
    assert quick("minimax", start="any", side="both").verdict == "proved"


def test_notes_on_wasted_wins_leave_the_verdict_alone():
    thrown, delayed = quick(GREEDY, side="X").sides["X"], quick("any-best").sides["O"]
    assert [(note.kind, note.board) for note in thrown.notes] == [("win-thrown-away", "XO..X...O")]
    assert [note.kind for note in delayed.notes] == ["win-delayed"]
    assert thrown.verdict == delayed.verdict == "proved"


@pytest.mark.full
def test_a_class_gets_a_table_and_one_bad_file_stops_nobody(workdir):
    (workdir / "broken.py").write_text("def move(:")
    write(workdir, "def move(board: str, player):\n    while True: pass", "hangs.py")
    how = ("--timeout", "2", "--checks", "exhaustive", "--side", "O")
    code, table = run_json(
        "verify", "broken.py", "hangs.py", GREEDY, "minimax", *how, "--out", "out"
    )
    assert code == 1
    assert [row["verdict"] for row in table["results"]] == [
        "error",
        "inconclusive",
        "refuted",
        "proved",
    ]
    assert (workdir / "out/4-minimax/strategy-O.txt").exists()
    assert run_here("check", "out").returncode == 1
    done = run_here("verify", "broken.py", "minimax", *how)
    assert (done.returncode, "386/183/0" in done.stdout, "syntax error" in done.stdout) == (
        2,
        True,
        True,
    )


@pytest.mark.full
def test_long_work_shows_progress_on_a_terminal(workdir):
    path = write(workdir, "def move(board: str, player):\n    while True: pass")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "ttt", "verify", path, "--side", "X", "--timeout", "60"]
    with subprocess.Popen(
        command, stderr=theirs, env=os.environ | {"TERM": "xterm", "COLUMNS": "300"}
    ) as process:
        os.close(theirs)
        shown = b""
        while b"as X, walking" not in shown:
            shown += os.read(ours, 4096)
        process.terminate()
        assert process.wait() == 130
    os.close(ours)
