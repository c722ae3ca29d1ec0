"""However a run goes or ends, it leaves nothing behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

import ttt
from tests.processes.test_processes import survivors
from tests.screens import PROGRAMS
from tests.support import ROOT, first_in_ci, need_program, quick, run, run_here
from tests.workspaces import lay_out
from ttt._cli.playing import browser as playing
from ttt._model.errors import BadInput
from ttt._subjects.consoles import waiting
from ttt._subjects.functions.child import Child

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they look into /proc")

CASES = ROOT / "tests" / "cases" / "files"
WALK = ("--checks", "exhaustive")


def start(*arguments, temporary):
    temporary.mkdir(parents=True)
    command = [sys.executable, "-m", "ttt", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    env = os.environ | {"TMPDIR": str(temporary)}
    return subprocess.Popen(command, env=env, start_new_session=True, **pipes)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def names_below(process):
    with suppress(psutil.Error):
        return str([each.name() for each in psutil.Process(process.pid).children(recursive=True)])
    return ""


def started_with(temporary):
    """The live processes that have this in their environment or on their command line."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if str(temporary) in str([process.environ(), process.cmdline()]):
                found.append(process)
    return found


@pytest.mark.full
def test_an_engine_that_ends_its_process_is_a_crash_after_few_starts(monkeypatch):
    starts, new_process = [], Child._new_process
    monkeypatch.setattr(Child, "_new_process", lambda child: starts.append(1) or new_process(child))
    side = quick(CASES / "exits_in_move.py", "X", timeout=2).sides["X"]
    assert (side.verdict, side.counterexample.kind) == ("refuted", "crash")
    assert len(starts) < 40


@pytest.mark.parametrize("how", first_in_ci("--program", "--program --cmd"))
def test_a_detached_child_ends_with_its_game(tmp_path, how):
    game = CASES / "detached_child.py"
    engine = f"{sys.executable} {game}" if "--cmd" in how else game
    line = ("--side", "O", "--moves", "0,1,4,2,8")
    with start("replay", *how.split(), engine, *line, temporary=tmp_path / "t") as process:
        assert process.wait() == 1, process.stdout.read()
    wait_until(lambda: not started_with(tmp_path / "t"))


@pytest.mark.parametrize(
    ("engine", "signals", "exit_code"),
    [
        ("page", [signal.SIGINT, signal.SIGINT], 130),
        pytest.param("page", [signal.SIGHUP], 130, marks=pytest.mark.full),
        pytest.param("page", [signal.SIGKILL], -9, marks=pytest.mark.full),
        pytest.param("program", [signal.SIGHUP], 130, marks=pytest.mark.full),
        ("program", [signal.SIGKILL], -9),
    ],
)
def test_a_stopped_run_leaves_no_folder_and_no_process(tmp_path, engine, signals, exit_code):
    path, name = PROGRAMS / "TwoPrompts.java", "'java'"
    if engine == "page":
        need_program("chromium", "chromium-browser")
        path, name = PROGRAMS / "page_table", "chrom"
    need_program("javac")
    temporary = tmp_path / ("long " * 25)
    with start("verify", path, temporary=temporary) as process:
        wait_until(lambda: name in names_below(process))
        time.sleep(2)  # into the middle of its work
        family = [each.pid for each in psutil.Process(process.pid).children(recursive=True)]
        for each in signals:
            os.killpg(process.pid, each)  # as a terminal sends it
            time.sleep(0.03)
        assert process.wait(60) == exit_code, process.stdout.read()
    assert not survivors(family)
    wait_until(lambda: not started_with(temporary) and not any(temporary.iterdir()))


def test_a_rerun_removes_its_own_unfinished_files_and_no_others(workdir):
    ours = ["out/.result.json.0123abcd.part", "out/1-ann/.shard-X.txt.0123abcd.part"]
    others = ["out/.film.mkv.0123abcd.part", "out/.result.json.part"]
    lay_out(workdir, dict.fromkeys([*ours, *others, ".page.html.0123abcd.part"], ""))
    assert run_here("verify", "--side", "X", *WALK, "--out", "out").returncode == 0
    assert run_here("play", "--game", "2x2:2", "--web", "--out", "page.html").returncode == 0
    assert sorted(workdir.rglob("*.part")) == [workdir / name for name in others]


def test_a_long_temporary_folder_does_not_stop_a_fork(tmp_path):
    (temporary := tmp_path / ("long" * 40)).mkdir()
    line = ("--side", "O", "--moves", "4,1,0,2,8")
    env = os.environ | {"TMPDIR": str(temporary)}
    assert run("replay", PROGRAMS / "loop_slip.py", *line, env=env).returncode == 1


def test_an_executable_that_ttt_may_not_look_at_is_not_called_slow(monkeypatch, tmp_path):
    def refuse(path):
        raise PermissionError(1, "Operation not permitted")

    need_program("cc")
    subprocess.run(["cc", PROGRAMS / "remembers_last.c", "-o", tmp_path / "game"], check=True)
    monkeypatch.setattr(waiting, "_read", refuse)
    monkeypatch.setattr(waiting, "_SECONDS_OF_REFUSAL", 0.1)
    with pytest.raises(BadInput, match=r"may not read /proc/\d+/syscall"):
        ttt.verify(tmp_path / "game")


def test_only_the_cores_that_ttt_may_use_are_counted():
    code = "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n"
    code += "from ttt._processes.this_process import cores; print(cores())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1\n"


def test_a_page_goes_where_a_browser_from_a_snap_can_read_it(tmp_path, monkeypatch):
    monkeypatch.setattr(playing, "_SNAPS", lay_out(tmp_path, {"firefox": ""}))
    monkeypatch.setenv("HOME", str(tmp_path))
    assert playing.temporary_page("<p>").parent == tmp_path / "ttt-pages"
