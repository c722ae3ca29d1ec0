"""However a run goes or ends, it keeps to its limits and leaves nothing behind."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

import ttt
from tests.screens import PROGRAMS, page
from tests.support import ROOT, need_program, quick, run, run_here
from tests.processes.test_processes import survivors
from tests.workspaces import lay_out
from ttt._cli.playing import browser as playing
from ttt._model.errors import BadInput
from ttt._subjects.consoles import building, waiting
from ttt._subjects.pages import browser
from ttt._subjects.functions.child import Child

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they look into /proc")

CASES = ROOT / "tests" / "cases" / "files"
WALK = ("--checks", "exhaustive")
EATS = "kept = []\nwhile True: kept.append(bytearray(b'x') * 10**7)"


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


@pytest.mark.parametrize(
    "engine", [CASES / "eats_memory.py", "at_import.py", "program.py --program", "--cmd=sh eats.sh"]
)
def test_a_fast_allocator_is_stopped_near_the_limit(workdir, engine):
    files = {"at_import.py": EATS, "program.py": f"input()\n{EATS}"}
    lay_out(workdir, {**files, "eats.sh": f"{sys.executable} at_import.py; exit 1"})
    named = str(engine).split(" -") if "program" in str(engine) else [engine]
    command = [sys.executable, "-m", "ttt", "verify", named[0], *(f"-{each}" for each in named[1:])]
    limited = ["sh", "-c", 'ulimit -v 4000000; exec "$@" --max-memory 300', "sh", *command]
    with subprocess.Popen(limited, stdout=subprocess.PIPE, text=True) as process:
        peak = 0
        while process.poll() is None:
            with suppress(psutil.Error):
                family = psutil.Process(process.pid).children(recursive=True)
                peak = max(peak, *(each.memory_info().rss / 2**20 for each in family), 0)
            time.sleep(0.01)
        said = " ".join(process.stdout.read().split())
    assert (process.returncode, "memory limit of 300 MB was reached" in said) == (4, True)
    assert peak < 900


@pytest.mark.usefixtures("overlays")
def test_what_an_overlay_keeps_in_memory_counts_towards_the_limit(tmp_path):
    code = "with open('log', 'wb') as log:\n    while True: log.write(bytes(2**20))"
    side = quick(lay_out(tmp_path, {"a.py": code}) / "a.py", max_memory=200).sides["O"]
    assert "memory limit of 200 MB" in side.reason


def test_the_browser_writes_nothing_in_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with page(PROGRAMS / "page_table" / "index.html") as screen, screen.start("e", faithful=True):
        pass
    assert list(tmp_path.rglob("*")) == []


def test_an_engine_that_ends_its_process_is_a_crash_after_few_starts(monkeypatch):
    starts, new_process = [], Child._new_process
    monkeypatch.setattr(Child, "_new_process", lambda child: starts.append(1) or new_process(child))
    side = quick(CASES / "exits_in_move.py", "X", timeout=2).sides["X"]
    assert (side.verdict, side.counterexample.kind) == ("refuted", "crash")
    assert len(starts) < 40


@pytest.mark.parametrize("how", ["--program", "--program --cmd"])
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
        ("program", [signal.SIGHUP], 130),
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


@pytest.mark.parametrize(
    ("folder", "reason"), [("with a space", "C's rand"), ("with:a:colon", "did not load")]
)
def test_a_program_that_uses_rand_is_never_proved_for_want_of_the_shim(tmp_path, folder, reason):
    need_program("cc")
    code = f"""
import ttt, ttt._verifying.program_failures as hunts, ttt._verifying.program_walk as walks
hunts._LONG_HUNT = hunts._SHORT_HUNT = walks.MOST_GAMES_TO_COUNT = 1
side = ttt.verify({str(CASES / "rand_rarely.c")!r}, checks="exhaustive").sides["O"]
print(side.verdict, side.reason)"""
    (tmp_path / folder).mkdir()
    env = os.environ | {"TMPDIR": str(tmp_path / folder)}
    said = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert (said.split()[0], reason in said) == ("inconclusive", True)


def test_with_no_shim_a_compiled_program_gets_no_proof(monkeypatch):
    need_program("cc")
    monkeypatch.setattr(building, "_with_the_shim", lambda _: {})
    monkeypatch.setattr("ttt._verifying.program_failures._LONG_HUNT", 1)
    monkeypatch.setattr("ttt._verifying.program_walk._is_worth_walking", lambda _: False)
    side = ttt.verify(CASES / "rand_rarely.c", checks="exhaustive").sides["O"]
    assert "did not load" in side.reason


def test_a_long_temporary_folder_does_not_stop_a_fork(tmp_path):
    (temporary := tmp_path / ("long" * 40)).mkdir()
    line = ("--side", "O", "--moves", "4,1,0,2,8")
    env = os.environ | {"TMPDIR": str(temporary)}
    assert run("replay", PROGRAMS / "loop_slip.py", *line, env=env).returncode == 1


@pytest.mark.parametrize("allow_network", [False, True])
def test_webrtc_sends_nothing_unless_the_network_is_allowed(tmp_path, allow_network):
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.settimeout(20 if allow_network else 2)
        script = f"""<script>
            const servers = [{{ urls: "stun:127.0.0.1:{listener.getsockname()[1]}" }}];
            const link = new RTCPeerConnection({{ iceServers: servers }});
            link.createDataChannel("moves");
            link.setLocalDescription();
        </script>"""
        index = lay_out(tmp_path, {"index.html": script}) / "index.html"
        heard = b""
        with page(index, allow_network=allow_network) as screen, screen.start("e", faithful=True):  # noqa: SIM117
            with suppress(TimeoutError):
                heard = listener.recv(100)
    assert bool(heard) == allow_network


def test_a_browser_without_its_sandbox_is_named_and_not_started_unasked(tmp_path, monkeypatch):
    script = f"""#!/bin/sh
case "$*" in *--no-sandbox*) exec {need_program("chromium", "chromium-browser")} "$@";; esac
echo 'No usable sandbox! If this is a Debian system, install chromium-sandbox' >&2; exit 1"""
    (lay_out(tmp_path, {"browser": script}) / "browser").chmod(0o755)
    monkeypatch.setattr(browser, "_PROGRAMS", (str(tmp_path / "browser"),))
    monkeypatch.setattr(browser, "_CHANNELS", ())
    monkeypatch.setattr(browser, "_is_root", lambda: False)
    with page(PROGRAMS / "page_table" / "index.html") as screen:
        with pytest.raises(BadInput, match=r"no user namespaces.*TTT_NO_BROWSER_SANDBOX=1"):
            screen.start("e")
        monkeypatch.setenv("TTT_NO_BROWSER_SANDBOX", "1")
        with screen.start("e") as session:
            assert session.seen.state == "waiting"


def test_a_program_that_ttt_may_not_look_at_is_not_called_slow(monkeypatch):
    def refuse(path):
        raise PermissionError(1, "Operation not permitted")

    need_program("cc")
    monkeypatch.setattr(waiting, "_read", refuse)
    monkeypatch.setattr(waiting, "_SECONDS_OF_REFUSAL", 0.1)
    with pytest.raises(BadInput, match=r"may not read /proc/\d+/syscall"):
        ttt.verify(PROGRAMS / "remembers_last.c")


def test_only_the_cores_that_ttt_may_use_are_counted():
    code = "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n"
    code += "from ttt._processes.this_process import cores; print(cores())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1\n"


def test_a_page_goes_where_a_browser_from_a_snap_can_read_it(tmp_path, monkeypatch):
    monkeypatch.setattr(playing, "_SNAPS", lay_out(tmp_path, {"firefox": ""}))
    monkeypatch.setenv("HOME", str(tmp_path))
    assert playing.temporary_page("<p>").parent == tmp_path / "ttt-pages"
