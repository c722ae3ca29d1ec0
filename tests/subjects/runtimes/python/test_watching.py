"""What the Python host sees of single calls: what steers them, and what is harmless."""

import random
import textwrap

import pytest

from tests.hosted import hosted
from ttt._model.choices import RollTree
from ttt._subjects.runtimes.python.chance.generator import ForcedRandom
from ttt._subjects.runtimes.python.chance.rolls import Rolls
from ttt._subjects.runtimes.python.chance.watcher import watcher

BOARD = "XOX.O.X.."
IMPORTS = "import collections, datetime, itertools, json, logging, math, os, random, sys, time\n"


def answers(folder, top, body):
    """The engine's answers when it is asked four times. It plays 3 unless `body` returns."""
    body = textwrap.indent(f"{body}\nreturn 3", "    ")
    with hosted(folder, f"{IMPORTS}{top}\ndef move(board, player):\n{body}").pool(0) as pool:
        return list(pool.answers("O", [BOARD] * 4))


def test_ways_to_show_the_time_are_all_harmless(tmp_path):
    body = """
began, day = time.time(), datetime.datetime.now()
took = time.time() - began
print("took " + str(round(took, 2)), "%.2f" % took, "{:.1f} ms".format(took * 1e3), f"{took!r:>9}")
print(datetime.timedelta(seconds=took), divmod(int(took), 60), math.floor(took), max(took, 0))
print(json.dumps({"took": took}), datetime.datetime.fromtimestamp(START), datetime.date.today())
print((datetime.datetime.now() - day).total_seconds(), time.strftime("%H", time.localtime(began)))
assert isinstance(day, datetime.date) and isinstance(took, float)
sys.stdout.write(f"{took:.3f}".upper() + "\\n")
logging.warning("%.3f s in process %d", took, os.getpid())
with open("log.txt", "a") as log: log.write(f"{day:%H:%M} {board}\\n")
TIMES.append(took)
print(sum(TIMES) / len(TIMES))
"""
    for answer in answers(tmp_path, "START, TIMES = time.time(), []", body):
        assert answer[:2] + answer[4:6] == ((3,), None, None, None)


@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("import numpy", "numpy.random.seed(1)\nnumpy.random.rand()\nnumpy.random.default_rng(2)"),
        (
            "seen, flag, stats = [], False, collections.Counter()",
            "global flag\nseen.clear()\nseen.append(board)\nseen.append(seen[0] * 2)\n"
            "flag = not flag\nif flag: print('odd')\nstats[board] += 1\nreturn int(len(seen)) + 1",
        ),
        ("verbose = False\nif __name__ == '__main__': verbose = True", "if verbose: print(1)"),
        ("import asyncio", "asyncio.run(asyncio.sleep(0))"),
    ],
    ids=[
        "NumPy seeded within the call",
        "scratch and statistics",
        "a switch for printing",
        "asyncio, whose loop is known by a private name",
    ],
)
def test_harmless_habits(tmp_path, top, body):
    found = {(answer.cells, answer.unenumerated) for answer in answers(tmp_path, top, body)}
    assert found == {((3,), None)}


THREAD = "import threading\nworker = threading.Thread(target=int)\nworker.start()\n"
PER_THREAD = "import threading\nmine = threading.local()\nmine.n = 0"
SLOTS = "class Tally:\n    __slots__ = ('n',)\ntally = Tally()\ntally.n = 0"


@pytest.mark.parametrize(
    ("top", "body", "cause"),
    [
        ("", THREAD + "worker.join(1.0)", "a time limit"),
        ("import threading", "threading.Timer(0, int).start()", "a time limit"),
        (
            "import asyncio",
            "asyncio.run(asyncio.wait_for(asyncio.sleep(0), 9))",
            "a time limit",
        ),
        ("", "if f'at {time.time()}'.endswith('0' * 9): return 5", "the clock (engine.py, line"),
        ("", "while time.time() < 0 or len(board) < 12: board += 'X'", "the clock"),
        ("", "json.JSONEncoder().encode(time.time())", "the clock"),
        (
            "slip = 0\nif __name__ == '__main__': slip = 0.25",
            "if random.random() < slip: return 5",
            "--set slip=",
        ),
        (
            "deadline = 0.0\nif __name__ == '__main__': deadline = time.time() + 60",
            "for _ in range(9):\n    if time.time() > deadline: return 5",
            "--set deadline=",
        ),
        ("", "if id(board) == 0: return 5", "id()"),
        ("import sqlite3", "sqlite3.connect(':memory:')", "a database in memory"),
        ("import numpy", "numpy.random.rand()\nnumpy.random.seed(1)", "NumPy"),
        ("import numpy", "numpy.random.default_rng().random()", "secrets"),
        ("kept = []", "kept.append(random.random())\nif kept[0] < 1e-9: return 5", "earlier call"),
        ("turns = itertools.cycle([3] * 99 + [5])", "return next(turns)", "'turns'"),
        ("past = collections.deque()", "past.append(0)\nif len(past) > 99: return 5", "'past'"),
        ("both = ([], 0)", "both[0].append(0)\nif len(both[0]) > 99: return 5", "'both'"),
        (SLOTS, "tally.n += 1\nif tally.n > 99: return 5", "'n'"),
        (PER_THREAD, "mine.n += 1\nif mine.n > 99: return 5", "'n'"),
        ("n = [0]", "n[0] += 1\nreturn [3, 5][n[0] // 99]", "'n'"),
        (
            "last = None",
            "global last\nwas, last = last, None if last else board\n"
            "return 5 if was is None else 3",
            "'last'",
        ),
    ],
)
def test_what_may_steer_the_engine_is_named(tmp_path, top, body, cause):
    last = answers(tmp_path, top, body)[-1]
    assert (last.fault, cause in str(last.unenumerated)) == (None, True)


@pytest.mark.parametrize(
    ("top", "body", "said"),
    [
        ("", "import no_such_module", "no_such_module"),
        ("", "xrange(9)", "Python 2"),
        ("", "os.get_terminal_size()", "its own machine"),
        ("", "open('logs/moves.txt', 'a')", "logs/moves.txt"),
        ("if __name__ == '__main__':\n    import heapq", "heapq.heapify([])", "the heapq"),
    ],
)
def test_a_crash_for_want_of_something_is_not_held_against_the_engine(tmp_path, top, body, said):
    assert said in str(answers(tmp_path, top, body)[0].interference)


def test_a_misspelt_name_is_its_own_crash_though_its_program_imports_others(tmp_path):
    answer = answers(tmp_path, "if __name__ == '__main__':\n    import heapq", "baord")[0]
    assert (answer.fault.kind, answer.interference) == ("crash", None)


def test_an_async_move_is_waited_for(tmp_path):
    with hosted(tmp_path, "async def move(board, player): return 3").pool(0) as pool:
        answer = pool.play("O", BOARD)
    assert (answer.cells, answer.fault) == ((3,), None)


def test_a_crash_of_its_own_still_is_though_it_read_the_clock(tmp_path):
    answer = answers(tmp_path, "", "print(time.time())\nreturn board + 1")[0]
    assert (answer.fault.kind, answer.interference) == ("crash", None)


def test_a_loop_whose_state_is_not_all_in_its_variables_is_not_cut_short(tmp_path):
    body = """
global misses
misses = 0
while random.randrange(2):
    misses += 1
    if misses == 5: return 5
"""
    assert answers(tmp_path, "", body)[0].cells == (3, 5)


def test_a_limit_stops_a_call_and_an_edited_text_can_be_loaded(tmp_path):
    with hosted(tmp_path, "def move(board, player):\n    while True: pass").pool(0) as pool:
        (runner,) = pool.runners
        assert runner.run("O", [BOARD], [""], limit=0.01)[0].answer.fault
        assert not runner.child.reload("def move(:")
        assert runner.child.reload("def move(board, player): return 7")
        assert runner.run("O", [BOARD], [""], limit=9)[0].answer.cells == (7,)


def outcomes_of(use):
    tree, found = RollTree(), []
    while branches := tree.take(1):
        watcher.begin(rolls := Rolls(branches[0].script, 1000))
        found.append(use(ForcedRandom()))
        watcher.end()
        tree.grow(branches[0], rolls.widths)
    return sorted(found)


@pytest.mark.parametrize(
    "use",
    [
        lambda chance: chance.randrange(9, 0, -4),
        lambda chance: chance.randrange(2, 9, 3),
        lambda chance: chance.randint(-1, 1),
        lambda chance: chance.sample("abcd", 3),
        lambda chance: chance.sample("ab", 2, counts=[1, 1]),
        lambda chance: chance.shuffle(cells := [1, 2, 3]) or cells,
    ],
)
def test_a_forced_generator_can_give_just_what_pythons_can_each_once(use):
    real = random.Random(0)
    assert list(map(repr, outcomes_of(use))) == sorted({repr(use(real)) for _ in range(500)})


def test_python_has_no_way_to_roll_that_the_forced_generator_does_not_know():
    """A new method may roll in C, unseen. See that it is built on the forced ones, and list it."""
    known = """betavariate binomialvariate choice choices expovariate gammavariate gauss getrandbits
        getstate lognormvariate normalvariate paretovariate randbytes randint random randrange
        sample seed setstate shuffle triangular uniform vonmisesvariate weibullvariate VERSION"""
    assert {name for name in dir(random.Random) if name[0] != "_"} <= set(known.split())
