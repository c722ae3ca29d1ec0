"""ttt on a real Windows Python, under Wine. docs/platforms.md tells how to make one."""

import importlib.metadata
import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

import _ttt_pytest
import ttt
from tests.support import ENGINES, ROOT, SAMPLES, need_program, write
from tests.workspaces import OLD_FILES, digest_of, lay_out

pytestmark = pytest.mark.full

PROGRAMS = ROOT / "examples" / "programs"
MINGW = "Library/mingw-w64/bin"
QUICK = ("--side", "X", "--checks", "exhaustive")
BLIND = [[99, 2, 0, 0], [498, 183, 0, 0]]  # a minimax that is blind to depth
GREEDY = [[68, 9, 0, 0], [318, 135, 4, 0]]
IN_A_WORKSPACE = """
import sys; sys.path.append(sys.argv[1])
from tests.workspaces import Path, Workspaces, run_in
script, node = Path(sys.argv[2]), ["node"] * sys.argv[2].endswith(".js")
workspace = Workspaces(script.parent, "node" if node else "python").take()
print(run_in(workspace, *node, script, sys.argv[3]))
"""
HANG = """
    import subprocess, sys
    def move(board: str, player):
        code = "import time; open('started', 'w').close(); time.sleep(600)"
        subprocess.Popen([sys.executable, "-c", code])
        while True: pass
"""


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    def __init__(self, python, installed):
        self.python = windows_path(python)
        self.env = {
            **os.environ,
            "WINEPREFIX": str(python.parent / "wine-prefix"),
            "WINEDEBUG": "-all",
            # A crash must not wait for a debugger, and Z3's timer hangs in Wine's own C++ library.
            "WINEDLLOVERRIDES": "winedbg.exe=d;msvcp140=n",
            "WINEPATH": ";".join(map(windows_path, (python.parent, python.parent / MINGW))),
            "PYTHONPATH": windows_path(installed),
            "TTT_DEBUG": "1",
            "LC_ALL": "C.UTF-8",  # for Wine to read file names. Python still writes in cp1252
        }
        self.env.pop("PYTHONIOENCODING", None)  # tox sets it, and a user does not

    def start(self, *command):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        writable = filter(None, os.environ.get("TTT_WRITABLE", "").split(os.pathsep))
        env = self.env | {"TTT_WRITABLE": ";".join(map(windows_path, writable))}
        return subprocess.Popen(["wine", *map(str, command)], env=env, encoding="cp1252", **pipes)

    def run(self, *command, typed=""):
        with self.start(*command) as process:
            try:
                output, errors = process.communicate(typed, timeout=900)
            finally:
                process.kill()
        assert "a fault in ttt" not in errors, errors
        return process.returncode, output, errors

    def ttt(self, *arguments, typed=""):
        return self.run(self.python, "-m", "ttt", *arguments, typed=typed)

    def pytest(self, *arguments):
        return self.run(self.python, "-m", "pytest", "-p", "no:cacheprovider", *arguments)

    def counts(self, *arguments):
        _, output, errors = self.ttt("verify", *arguments, "--json")
        assert output, errors
        sides = json.loads(output)["sides"].values()
        for side in sides:
            assert side["verdict"] == ("refuted" if side["counterexample"] else "proved"), side
        return [list(side["lines"].values()) for side in sides]


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    """Runs the ttt that is installed here, which is pure Python, on the Windows Python."""
    if not os.environ.get("TTT_WINDOWS_PYTHON"):
        pytest.skip("TTT_WINDOWS_PYTHON names no Windows Python; see docs/platforms.md")
    need_program("wine")
    installed = tmp_path_factory.mktemp("installed")
    shutil.copytree(Path(ttt.__file__).parent, installed / "ttt")
    shutil.copy(_ttt_pytest.__file__, installed)
    distribution = importlib.metadata.distribution("ttt")
    metadata = installed / f"ttt-{distribution.version}.dist-info"
    metadata.mkdir()
    for name in ("METADATA", "entry_points.txt"):
        (metadata / name).write_text(distribution.read_text(name), encoding="utf-8")
    windows = Windows(Path(os.environ["TTT_WINDOWS_PYTHON"]), installed)
    # Wine's services start with the first program, and would hold that one's pipes open.
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(["wine", "cmd"], env=windows.env, stdin=subprocess.PIPE, **quiet):
        subprocess.run(["wine", "cmd", "/c", "exit"], env=windows.env, **quiet)  # waits for them
        yield windows


def pythons_in(folder):
    """Under Wine each Windows process is one of this system's, too."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.name() == "python.exe" and Path(process.cwd()) == folder:
                found.append(process)
    return found


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_the_process_layer(windows, workdir):
    shutil.copy(Path(__file__).with_name("test_processes.py"), workdir)
    code, output, errors = windows.pytest("test_processes.py")
    assert (code, "platform win32" in output) == (0, True), output + errors


@pytest.mark.parametrize("name", ["operations.py", "operations.js"])
def test_files_behave_as_real_ones_and_the_real_ones_stay(windows, workdir, name):
    script = shutil.copy(
        SAMPLES / "file_operations" / name, lay_out(workdir, {"game/x": ""}) / "game"
    )
    tool = windows.python if name.endswith(".py") else "node"
    really, top = (lay_out(workdir / each, OLD_FILES) for each in ("really", "far/away"))
    # Under Wine, node writes nothing to a pipe of this system's.
    windows.run("cmd", "/c", f"{tool} {windows_path(script)} {windows_path(really)} > expected")
    expected = (workdir / "expected").read_text("cp1252")
    before = digest_of(workdir)
    paths = map(windows_path, (ROOT, script, top))
    _, printed, errors = windows.run(windows.python, "-c", IN_A_WORKSPACE, *paths)
    assert printed.split() == expected.split() != [], errors
    assert digest_of(workdir) == before


@pytest.mark.parametrize("game", ["game.py", "game.py:choose", "game.js:choose"])
def test_a_game_that_saves_changes_no_file(windows, workdir, game):
    saved = ["game/relative.txt", "game/beside.txt", "game/exit.txt", "home/home.txt"]
    lay_out(workdir, dict.fromkeys(saved, "old\n"))
    shutil.copy(SAMPLES / "saving" / game.partition(":")[0], workdir / "game")
    before = digest_of(workdir)
    at_home = f"set USERPROFILE={windows_path(workdir / 'home')}&& python -m ttt"
    command = f"{at_home} verify game/{game} {' '.join(QUICK)} --json"
    _, output, errors = windows.run("cmd", "/c", command)
    assert output, errors
    assert list(json.loads(output)["sides"]["X"]["lines"].values()) == [83, 16, 58, 0]
    assert digest_of(workdir) == before


@pytest.mark.parametrize(
    ("sample", "lines"),
    [
        ("greedy.py", GREEDY),
        ("greedy.py --jobs 2", GREEDY),
        ("shallow.py", [[101, 11, 10, 0], [408, 107, 106, 0]]),
        ("shallow.py --option depth=6", BLIND),
        ("course_style.py", BLIND),
        ("course_style_bad_winner.py", [[99, 2, 0, 0], [481, 178, 4, 0]]),
        ("always_x.py", BLIND),
        ("keypad_rules.py", [[344, 64, 0, 0], [976, 464, 32, 0]]),
        ("global_board.py", [[1332, 110, 0, 0], [498, 183, 0, 0]]),
        ("page_script.js", BLIND),
    ],
)
def test_each_sample_gets_its_counts(windows, sample, lines):
    name, *flags = sample.split()
    flags += ["--function", "--checks", "exhaustive", "--timeout", "600"]
    assert windows.counts(windows_path(ENGINES / name), *flags) == lines


def test_one_blunder_in_a_million_is_found(windows):
    code, output, _ = windows.ttt("verify", windows_path(ENGINES / "rare_blunder.py"), *QUICK)
    assert (code, "REFUTED" in output) == (1, True)


@pytest.mark.parametrize(
    ("program", "side", "lines"),
    [("own_classes.py", "X", BLIND[0]), ("loop_slip.py", "O", [529, 99, 19, 0])],
)
def test_a_whole_python_program(windows, program, side, lines):
    flags = ("--program", "--side", side, "--checks", "exhaustive", "--timeout", "600")
    assert windows.counts(windows_path(PROGRAMS / program), *flags) == [lines]


def test_every_command(windows, workdir):
    for command, typed in [
        ("verify --side X --out proof", ""),
        ("verify --side X --checks exhaustive --out proof", ""),
        ("check proof", ""),
        ("verify --side X --checks exhaustive --shard 1/1 --out shard", ""),
        ("merge shard", ""),
        ("replay --moves 0,4", ""),
        ("solve", ""),
        ("tree [[3,5],[2,9]]", ""),
        ("play", "q\n"),
        ("play --web --out play.html", ""),
        ("learn --games 100 --out learned.json", ""),
    ]:
        code, output, errors = windows.ttt(*command.split(), typed=typed)
        assert (code, bool(output)) == (0, True), (command, output, errors)


def test_a_command_with_backslashes_and_spaces(windows, workdir):
    (workdir / "new bots").mkdir()
    code = "import sys\nfor line in sys.stdin: print(perfect(*line.split()[1:]), flush=True)"
    write(workdir / "new bots", code, "tiny.py")
    command = rf'{windows.python} ".\new bots\tiny.py"'
    assert windows.counts("--cmd", command, *QUICK) == [[71, 2, 0, 0]]


def test_a_printed_command_pastes_into_cmd(windows, workdir):
    code = "def move(board: str, player, name): return free(board)[name != 'A \"b\" & c']"
    write(workdir, code, "Ann's bot (2).py")
    option = 'name=A "b" & c'
    _, output, _ = windows.ttt("verify", "Ann's bot (2).py", "--option", option, *QUICK)
    (printed,) = [line for line in output.splitlines() if "ttt replay" in line]
    pasted = printed[printed.index("ttt replay") :]
    (workdir / "pasted.bat").write_text(f"@python -m {pasted}\r\n")
    code, output, errors = windows.run("cmd", "/c", "pasted.bat")
    assert (code, "lose" in output or "lost" in output) == (1, True), output + errors


def test_a_name_that_the_code_page_lacks(windows, workdir):
    code = "def move(board: str, player):\n    print('ход ✓')\n    return perfect(board, player)"
    write(workdir, code, "игра.py")
    code, output, errors = windows.ttt("verify", "игра.py", *QUICK, "--out", "итог")
    assert (code, "\\u0438" in output) == (0, True), errors


def test_a_reader_that_has_left_changes_no_exit_code(windows):
    with windows.start(windows.python, "-m", "ttt", "verify", *QUICK) as process:
        process.stdout.close()
        assert process.wait() == 0, process.stderr.read()


@pytest.mark.usefixtures("writable")
def test_a_hanging_engine_is_stopped_with_its_child(windows, workdir):
    code, output, _ = windows.ttt("verify", write(workdir, HANG).name, *QUICK, "--timeout", 8)
    assert (code, "no answer" in output, (workdir / "started").exists()) == (4, True, True)
    wait_until(lambda: not pythons_in(workdir))


@pytest.mark.parametrize(
    ("ending", "jobs", "exit_code"),
    [(signal.SIGINT, 1, 130), (signal.SIGINT, 2, 130), (signal.SIGKILL, 1, -9)],
)
@pytest.mark.usefixtures("writable")
def test_an_interrupt_leaves_nothing_running(windows, workdir, ending, jobs, exit_code):
    arguments = ["verify", write(workdir, HANG).name, *QUICK, "--jobs", jobs]
    with windows.start(windows.python, "-m", "ttt", *arguments) as process:
        wait_until(lambda: (workdir / "started").exists() or process.poll() is not None)
        assert len(pythons_in(workdir)) >= 3
        process.send_signal(ending)  # Wine turns SIGINT into Ctrl-C
        assert process.wait(50) == exit_code
    wait_until(lambda: not pythons_in(workdir))


@pytest.mark.parametrize(
    ("engine", "exit_code", "said"),
    [("minimax", 0, "18 passed"), (windows_path(ENGINES / "greedy.py"), 1, "4 failed, 14 passed")],
    ids=["minimax", "greedy"],
)
def test_shards_under_xdist(windows, workdir, engine, exit_code, said):
    code, output, errors = windows.pytest("--pyargs", "ttt.shards", "-n2", f"--ttt-engine={engine}")
    assert (code, said in output) == (exit_code, True), output + errors


def test_a_random_game_in_c_is_built_played_and_refuted(windows):
    code, output, errors = windows.ttt("verify", windows_path(SAMPLES / "verdicts/rand_rarely.c"))
    assert (code, "REFUTED" in output) == (1, True), output + errors
