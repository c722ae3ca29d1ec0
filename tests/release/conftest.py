"""Fixtures for the tests that pin what release 0.1.0 promised.

These tests use only the public surface, so a change inside ttt should never need to edit them.
They pin no wording, and they allow new JSON keys and new files beside the released ones.
"""

import io
import json
import runpy
import shlex
import shutil
import signal
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

HERE = Path(__file__).parent
READ_THEIR_ENGINES_FILE = {
    "test_130_is_interrupted",
    "test_a_board_with_named_cells",
    "test_a_question_is_game_board_and_player",
    "test_play_in_the_terminal",
}
SLOW = {
    "test_arguments[arguments0]",
    "test_arguments[arguments1]",
    "test_arguments[arguments2]",
    "test_the_draws_in_a_new_result_repeat_it_too",
}


def pytest_itemcollected(item):
    """These play a thousand games or so, each from a fresh start."""
    if item.name in SLOW:
        item.add_marker("full")


class Run(NamedTuple):
    code: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)


def run_command(command, typed="", stdout=None):
    """Run `python -m ttt COMMAND` in this process, with `typed` as its input."""
    stdout, stderr = stdout or io.StringIO(), io.StringIO()
    handlers = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
    # pytest's import hook claims the modules of its plugins, such as ttt, and runpy cannot use it.
    finders = [each for each in sys.meta_path if "pytest" not in type(each).__module__]
    code = 0
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(stdout), redirect_stderr(stderr):
        patch.setattr(sys, "meta_path", finders)
        patch.setattr(sys, "argv", ["ttt", *shlex.split(command)])
        patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        try:
            runpy.run_module("ttt", run_name="__main__")
        except SystemExit as ending:
            code = ending.code or 0
        finally:
            for each, handler in handlers.items():
                signal.signal(each, handler)
    return Run(code, stdout.getvalue(), stderr.getvalue())


@pytest.fixture(scope="session")
def cli():
    return run_command


@pytest.fixture(scope="session")
def walk():
    """Run a quick `ttt verify --json`: one side, and the exhaustive check alone."""

    def run(arguments, side="X"):
        return run_command(f"verify {arguments} --side {side} --checks exhaustive --json")

    return run


@pytest.fixture(autouse=True)
def _folder_with_engines(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, which holds a copy of `engines/`."""
    shutil.copytree(HERE / "engines", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _with_the_upgrade_step(request):
    """These tests read a file that their engine wrote. CHANGELOG.md says what that takes now."""
    name = request.node.originalname
    if "given" in request.fixturenames or name in READ_THEIR_ENGINES_FILE:
        request.getfixturevalue("writable")


@pytest.fixture
def sample():
    """Copy a file or a folder from `tests/samples/` to the current folder, and give its path."""

    def copy(name):
        source = HERE.parent / "samples" / name
        return Path((shutil.copytree if source.is_dir() else shutil.copy)(source, name))

    return copy


@pytest.fixture(scope="session")
def program():
    """The value for `--cmd` that runs `engines/protocol.py` with a way of answering."""

    def command(way):
        return shlex.quote(shlex.join([sys.executable, "-S", "protocol.py", way]))

    return command


@pytest.fixture
def _node():
    if not shutil.which("node"):
        pytest.skip("node is not installed")
