"""The pool, mostly on runners that start no process, and the measure of memory."""

import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import pytest

from tests.support import MINIMAX_LINES, quick, write
from ttt._model.errors import GaveUp
from ttt._model.strategy import Answer, Fault
from ttt._model.subject import Turn
from ttt._processes.memory import megabytes_of
from ttt._processes.watch import Watch
from ttt._subjects.functions.enumeration import RollBudget
from ttt._subjects.functions.pool import Pool
from ttt._subjects.functions.spreading import Spreading

BOARDS = [str(number) for number in range(60)]
BUDGET = RollBudget(100, 60)
RIGHT = [Answer((int(board),)) for board in BOARDS]


class FakeChild:
    def __init__(self):
        self.process = SimpleNamespace(tree=SimpleNamespace(leader=SimpleNamespace(pid=0)))
        self.aborted = threading.Event()
        self.stopped = False

    def abort(self):
        self.aborted.set()

    def stop(self, patience=0):
        self.stopped = True

    close = stop


class FakeRunner:
    """A board is a number here, and the right answer is that number."""

    def __init__(self, answer=lambda board: Answer((int(board),))):
        self.child, self.answer, self.asked = FakeChild(), answer, []

    def run(self, side, boards, scripts):
        self.asked += boards
        time.sleep(0.002)  # lets the other threads in
        return [Turn(self.answer(board)) for board in boards]


@pytest.fixture
def growing(monkeypatch):
    """Makes a pool to which every answer is slow, on three cores, at 100 MB a process."""
    monkeypatch.setattr("ttt._subjects.functions.spreading._SLOW_SECONDS", 0)
    monkeypatch.setattr("ttt._subjects.functions.spreading._SECONDS_PER_PROCESS", 1e-9)
    monkeypatch.setattr("ttt._subjects.functions.spreading.megabytes_of", lambda pid: 100)
    monkeypatch.setattr("ttt._subjects.functions.pool._MAX_BATCH", 2)
    monkeypatch.setattr("ttt._subjects.functions.spreading.cores", lambda: 3)

    def make(spare=FakeRunner, megabytes=2000, first=None):
        return Pool([first or FakeRunner()], BUDGET, Spreading(spare, megabytes))

    return make


def test_each_board_is_asked_once_and_answered_in_order():
    runners = [FakeRunner() for _ in range(3)]
    with Pool(runners, BUDGET) as pool:
        assert list(pool.answers("X", BOARDS)) == RIGHT
    assert sorted((board for each in runners for board in each.asked), key=int) == BOARDS
    assert all(each.child.stopped and not each.child.aborted.is_set() for each in runners)


def test_ctrl_c_stops_a_thread_that_has_only_just_taken_its_boards():
    taken, hung = threading.Event(), []

    def pause_on_entering_the_pool(frame, event, argument):
        if frame.f_code.co_filename.endswith("pool.py") and not taken.is_set():
            taken.set()
            time.sleep(0.2)

    def boards():
        yield "0"
        taken.wait()
        raise KeyboardInterrupt

    def hang(board):
        hung.append(not runners[0].child.aborted.wait(10))
        raise GaveUp("stopped")

    runners = [FakeRunner(hang), FakeRunner(hang)]
    threading.setprofile(pause_on_entering_the_pool)
    try:
        with pytest.raises(KeyboardInterrupt), Pool(runners, BUDGET) as pool:
            list(pool.answers("X", boards()))
    finally:
        threading.setprofile(None)
    assert hung == [False]


def test_after_a_time_out_the_pool_is_idle_for_its_next_user():
    busy = set()

    def answer(board):
        if board == "0":
            raise GaveUp("no answer")
        busy.add(board)
        time.sleep(0.05)
        busy.remove(board)
        return Answer((int(board),))

    with Pool([FakeRunner(answer), FakeRunner(answer)], BUDGET) as pool:
        with pytest.raises(GaveUp):
            list(pool.answers("X", BOARDS))
        assert (len(pool.runners), busy) == (2, set())
        assert pool.play("X", "7") == Answer((7,))


@pytest.mark.parametrize(("megabytes", "processes"), [(2000, 3), (900, 2), (700, 1)])
def test_a_slow_engine_spreads_as_far_as_cores_and_memory_allow(growing, megabytes, processes):
    with growing(megabytes=megabytes) as pool:
        assert list(pool.answers("X", BOARDS)) == RIGHT
        assert [bool(each.asked) for each in pool.runners] == [True] * processes


def test_a_fast_engine_keeps_one_process(growing, monkeypatch):
    monkeypatch.setattr("ttt._subjects.functions.spreading._SLOW_SECONDS", 3600)
    with growing() as pool:
        assert list(pool.answers("X", BOARDS)) == RIGHT
        assert len(pool.runners) == 1


def time_out(board):
    raise GaveUp("no answer")


@pytest.mark.parametrize("trouble", [time_out, lambda _: Answer((), Fault("crash", "port in use"))])
def test_trouble_in_a_spare_process_changes_no_answer(growing, trouble):
    spares = [FakeRunner(trouble), FakeRunner(trouble)]
    with growing(spare=iter(spares).__next__) as pool:
        assert list(pool.answers("X", BOARDS)) == RIGHT
        assert (any(each.asked for each in spares), len(pool.runners)) == (True, 1)


def test_trouble_that_is_the_engines_own_is_still_reported(growing):
    def runner():
        return FakeRunner(lambda board: time_out(board) if board == "40" else Answer((0,)))

    with growing(spare=runner, first=runner()) as pool, pytest.raises(GaveUp):
        list(pool.answers("X", BOARDS))


def test_spare_processes_go_before_the_memory_limit_ends_a_run(growing, monkeypatch):
    def in_use(pid, with_descendants=True, exact_above=0):
        return 100 * len(pool.runners) if with_descendants else 0

    def watch(megabytes):
        made = Watch(lambda _: None, megabytes)
        made.ways_to_save_memory = [pool.drop_spares]
        return made

    monkeypatch.setattr("ttt._processes.watch._EVERY_SECONDS", 0)
    monkeypatch.setattr("ttt._processes.watch.megabytes_of", in_use)
    with growing() as pool:
        assert list(pool.answers("X", BOARDS, watch(150))) == RIGHT
        with pytest.raises(GaveUp, match="memory limit"):
            list(pool.answers("X", BOARDS, watch(50)))


@pytest.mark.full
def test_a_real_engine_with_a_cache_is_spread_and_keeps_its_counts(growing, monkeypatch, tmp_path):
    sizes = []
    leave = Pool.__exit__
    monkeypatch.setattr(
        Pool, "__exit__", lambda pool, *how: sizes.append(len(pool.runners)) or leave(pool, *how)
    )
    path = write(tmp_path, "def move(board: str, player): return perfect(board, player)")
    side = quick(path, side="X").sides["X"]
    assert (side.verdict, side.lines, max(sizes)) == ("proved", MINIMAX_LINES["X"], 3)


FORKS = """
import os, sys
block = b"x" * 50 * 2**20
for _ in range(5):
    if os.fork() == 0:
        break
else:
    print("forked", flush=True)
sys.stdin.read()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells which pages are shared")
def test_memory_that_forks_share_is_counted_once():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", FORKS], **pipes) as parent:
        parent.stdout.readline()
        assert 50 < megabytes_of(parent.pid) < 200  # six whole copies would be over 300
