"""ttt lives well beside a user's own files, shell and pytest."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support import write

SCRIPTS = Path(sysconfig.get_path("scripts"))
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
MOVE = "def move(board: str, player): return perfect(board, player)"


def finished(*command, **how):
    return subprocess.run(command, capture_output=True, text=True, **how)


def test_pytest_can_test_a_game_called_ttt(workdir):
    (workdir / "ttt.py").write_text("def winner(board): return None")
    (workdir / "test_game.py").write_text(
        "import sys\n"
        "from ttt import winner\n"
        "def test_nobody_wins(): assert winner('') is None\n"
        "def test_nothing_heavy_is_loaded(): assert 'z3' not in sys.modules\n"
    )
    for command in (PYTEST, [SCRIPTS / "pytest"]):
        done = finished(*command)
        assert (done.returncode, "2 passed" in done.stdout) == (0, True), done.stdout + done.stderr


@pytest.mark.full
def test_a_file_called_ttt_is_verified_from_its_own_folder(workdir):
    write(workdir, MOVE, "ttt.py")
    done = finished(SCRIPTS / "ttt", "verify", "ttt.py", "--side=X", "--checks=exhaustive")
    assert (done.returncode, "PROVED" in done.stdout) == (0, True), done.stderr
    done = finished(*PYTEST, "--pyargs", "ttt.shards", "--ttt-engine=ttt.py", "--ttt-side=X")
    assert (done.returncode, "PROVED" in done.stdout) == (0, True), done.stdout + done.stderr


def test_shards_say_so_when_another_ttt_is_already_imported(workdir):
    (workdir / "ttt.py").write_text("")
    (workdir / "conftest.py").write_text("import ttt")
    done = finished(*PYTEST, "--pyargs", "ttt.shards")
    assert (done.returncode, "--noconftest" in done.stderr) == (pytest.ExitCode.USAGE_ERROR, True)


@pytest.mark.parametrize(
    ("arguments", "exit_code"),
    [
        ("verify --side X --checks exhaustive", 0),
        ("verify first-free --side X --checks exhaustive --json", 1),
        ("verify missing.py", 2),
        ("--help", 0),
    ],
)
def test_a_reader_that_has_left_changes_no_exit_code(arguments, exit_code):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "ttt", *arguments.split()]
    done = subprocess.run(command, stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == exit_code


def test_closed_standard_streams_do_no_harm():
    command = [sys.executable, "-m", "ttt", "verify", "--side=X", "--checks=exhaustive"]
    assert subprocess.run(command, preexec_fn=lambda: os.closerange(0, 3)).returncode == 0


def test_a_console_that_is_not_utf_8_gets_escapes(workdir):
    ascii_only = {**os.environ, "PYTHONIOENCODING": "cp437"}
    (workdir / "игра.txt").write_text("ttt-strategy 1 1x1:1 X\n. 0\n")
    arguments = ["verify", "игра.txt", "--checks=exhaustive"]
    done = finished(sys.executable, "-m", "ttt", *arguments, env=ascii_only)
    assert (done.returncode, "\\u0438" in done.stdout) == (0, True)
