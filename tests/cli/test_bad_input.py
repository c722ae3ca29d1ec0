"""Bad input gets a short error and exit 2; an interrupt leaves nothing behind."""

import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

import ttt
from tests.processes.test_processes import survivors
from tests.support import run_here, write
from ttt._processes.shell import join_command


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("verify missing.py", "does not exist"),
        ("verify drawer", "is a folder with no program"),
        ("verify syntax.py", "syntax error in syntax.py, line 1"),
        ("verify imports.py", "No module named 'nowhere'"),
        ("verify raises.py", "ZeroDivisionError"),
        ("verify quits.py", "exited with status 0"),
        ("verify empty.py", "No move function"),
        ("verify empty.py:move", "no function 'move'"),
        ("verify notes.txt", "--cmd"),
        ("verify nowhere.bot:move", "No module named"),
        ("verify --game 3x3:4", "impossible"),
        ("verify --game 0x3", "impossible"),
        ("verify --game three", "WxH:K"),
        ("verify --game 15x15:5", "limit of 36 cells"),
        ("verify --game 999x999:5", "limit of 225 cells"),
        ("verify --game 4x4 --from any", "limited to 12 cells"),
        ("verify newell-simon --game 4x3:3", "3x3:3 only"),
        ("verify --checks magic", "exhaustive,games,z3"),
        ("verify --jobs 0", "jobs"),
        ("verify --timeout nan", "time-out"),
        ("verify --option depth", "KEY=VALUE"),
        ("verify --option depth=1", "takes no options"),
        ("verify --board rows", "Python and JavaScript files"),
        ("verify --shard 3/2", "I/N"),
        ("verify --shard 1/2 --checks games", "exhaustive"),
        ("verify minimax --cmd cat", "Give one of them"),
        ("verify --out notes.txt", "no writable folder"),
        ("verify --side Z", "--side"),
        ("verify --scope boards", "--scope"),
        ("verify empty.py --function --program", "flags of one kind"),
        ("replay --moves 0,0", "no free cell"),
        ("replay --moves 0,3,1,4,2,5", "game is over"),
        ("replay --moves 0 --draws x", "--draws"),
        ("replay --moves 0 --start XX.......", "cannot arise"),
        ("solve --game 4x3:3 X../.../.../...", "4 cells each"),
        ("frobnicate", "No such command"),
    ],
)
def test_exit_2_with_the_cause(workdir, arguments, cause):
    files = {
        "syntax.py": "def move(:",
        "imports.py": "import nowhere",
        "raises.py": "1 / 0",
        "quits.py": "import os; os._exit(0)",
        "empty.py": "",
        "notes.txt": "hello",
    }
    for name, text in files.items():
        (workdir / name).write_text(text)
    (workdir / "drawer").mkdir()
    done = run_here(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("engine", "how", "cause"),
    [
        (42, {}, "function or a string"),
        (lambda board: 0, {}, "move\\(board, player\\)"),
        (lambda board, player, lock=threading.Lock(): 0, {}, "child process"),  # noqa: B008
        (None, {"side": "Z"}, "X, O or both"),
        (None, {"options": {"x": object()}}, "JSON"),
    ],
)
def test_the_api_raises_value_error(engine, how, cause):
    with pytest.raises(ValueError, match=cause):
        ttt.verify(engine, **how)


def test_a_fault_in_ttt_is_exit_3_and_never_1(monkeypatch, capsys):
    from ttt._cli import _run

    monkeypatch.setattr("ttt._run.verify", lambda *_: 1 / 0)
    monkeypatch.setattr(sys, "argv", ["ttt", "verify"])
    assert _run() == 3
    assert "a fault in ttt" in capsys.readouterr().err


HANGS_WITH_A_CHILD = """
    import os, subprocess
    def move(board: str, player):
        child = subprocess.Popen(["sleep", "600"], start_new_session=True)
        with open("starting", "w") as file: print(os.getpid(), child.pid, file=file)
        os.rename("starting", "started")
        while True: pass
    if __name__ == "__main__": move(*input().split()[1:])
"""


@pytest.mark.parametrize(
    ("ending", "engine", "exit_code"),
    [
        (signal.SIGINT, ["engine.py:move", "--jobs=2"], 130),
        pytest.param(signal.SIGINT, ["engine.py", "--jobs=1"], 130, marks=pytest.mark.full),
        pytest.param(signal.SIGKILL, ["engine.py"], -9, marks=pytest.mark.full),
        (signal.SIGKILL, ["--cmd", join_command([sys.executable, "engine.py"])], -9),
    ],
)
@pytest.mark.usefixtures("writable")
def test_an_interrupt_leaves_no_process_and_no_file(workdir, ending, engine, exit_code):
    write(workdir, HANGS_WITH_A_CHILD)
    command = [sys.executable, "-m", "ttt", "verify", *engine, "--out", "out"]
    process = subprocess.Popen(command, stderr=subprocess.PIPE)
    while not (workdir / "started").exists() and process.poll() is None:
        time.sleep(0.05)
    family = [each.pid for each in psutil.Process(process.pid).children(recursive=True)]
    assert set(map(int, (workdir / "started").read_text().split())) <= set(family)
    process.send_signal(ending)
    assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert (process.returncode, survivors(family)) == (exit_code, [])
    assert not (workdir / "out").exists()
