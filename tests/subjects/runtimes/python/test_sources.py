"""The Python host names each source of chance or time that it cannot enumerate, once it is used."""

import pytest

from tests.subjects.runtimes.hosts import hosting, python_engine

pytestmark = pytest.mark.covers_children

CLOCK, TIME_LIMIT, HASH = "the clock (engine.py, line", "a time limit", "the hash seed"
LATE = "took = time.time() - time.time(); late = took > 60"
DECIMAL = "from contextlib import suppress\nfrom decimal import Decimal"
THREAD = "worker = threading.Thread(target=done.wait)\nworker.start()\n"
THREADS = "import threading\ndone = threading.Event()"
DATABASE = "sqlite3.connect(':memory:').execute('select ?', [time.time()])"

# The top of a file, the body of its function, and the source that it uses.
USES = [
    ("", "if time.time_ns() % 10**12 == 7: return 5", CLOCK),
    ("", "if int(time.time() * 1000) % 50 == 77: return 5", CLOCK),
    ("", "if time.monotonic() < 0: print('early')", CLOCK),
    ("", "if f'at {time.time()}'.endswith('0' * 9): return 5", CLOCK),
    ("", "if datetime.date.today().year < 9: return 5", CLOCK),
    ("", "return [3, 3][int(time.time()) % 2]", CLOCK),
    ("", "return int(time.time()) * 0 + 3", CLOCK),
    ("", "if random.random() > time.time(): return 5", CLOCK),
    ("", "if hasattr(time.time(), 'hour'): return 5", CLOCK),
    ("START = time.time()", "if START < 0: return 5", CLOCK),
    ("import timeit", "if timeit.default_timer() < 0: return 5", CLOCK),
    ("", f"{LATE}\nif late is True: return 5", CLOCK),
    ("", f"{LATE}\nmatch late:\n    case True: return 5", CLOCK),
    ("", "match str(datetime.datetime.now()).endswith('x'):\n    case True: return 5", CLOCK),
    ("", "match datetime.datetime.now().strftime('%S').endswith('x'):\n case True: pass", CLOCK),
    ("SUNDAY = 7", "if datetime.date.today().weekday() is SUNDAY: return 5", CLOCK),
    (DECIMAL, "try: Decimal(time.time())\nexcept Exception: pass", CLOCK),
    (DECIMAL, "with suppress(Exception): Decimal(time.time())", CLOCK),
    ("import sqlite3", f"try: {DATABASE}\nexcept sqlite3.Error: pass", CLOCK),
    (THREADS, THREAD + "worker.join(0); done.set(); worker.join()", TIME_LIMIT),
    (THREADS, THREAD + "time.sleep(0.001); done.set(); worker.join()", TIME_LIMIT),
    (THREADS, "timer = threading.Timer(0, int); timer.start(); timer.join()", TIME_LIMIT),
    ("import signal", "signal.alarm(0)", TIME_LIMIT),
    ("import asyncio", "asyncio.run(asyncio.wait_for(asyncio.sleep(0), 9))", TIME_LIMIT),
    ("", "os.urandom(4)", "os.urandom"),
    ("import secrets", "secrets.randbelow(9)", "secrets"),
    ("", "random.SystemRandom().random()", "secrets"),
    ("", "open('/dev/urandom', 'rb').close()", "/dev/urandom"),
    ("", "if os.getpid() == 0: return 5", "the process id"),
    ("", "os.getloadavg()", "the state of the machine"),
    ("", "os.popen('echo').close()", "another program"),
    ("", "os.waitpid(os.fork() or os._exit(0), 0)", "another process"),
    (
        "import multiprocessing",
        "worker = multiprocessing.get_context('spawn').Process(target=int)\n"
        "worker.start(); worker.join()",
        "another process",
    ),
    (
        "import socket",
        "with socket.create_server(('127.0.0.1', 0)) as own:\n"
        "    socket.create_connection(own.getsockname()).close()",
        "the network",
    ),
    ("", "if id(board) == 0: return 5", "id()"),
    ("", "abs(hash('Ada')) % 9", HASH),
    ("", "hash((1, 'Ada')) < 0", HASH),
    ("", "hash('Ada') * 0.5", HASH),
    ("", "str(hash('Ada'))", HASH),
    ("", "random.Random(hash(board)).random()", HASH),
]


@pytest.mark.parametrize(("top", "body", "source"), USES, ids=[row[1] for row in USES])
def test_a_source_that_is_used_is_named(engine, top, body, source):
    reply = engine(body, top).ask()
    assert (reply.error, reply.value) == ("", 3)
    assert source in reply.source


SHOWING_THE_TIME = """
began, day = time.time(), datetime.datetime.now()
took = time.time() - began
print("took " + str(round(took, 2)), "%.2f" % took, "{:.1f} ms".format(took * 1e3), f"{took!r:>9}")
print(datetime.timedelta(seconds=took), divmod(int(took), 60), math.floor(took), max(took, 0))
print(json.dumps({"took": took}), datetime.datetime.fromtimestamp(START), datetime.date.today())
print((datetime.datetime.now() - day).total_seconds(), time.strftime("%H", time.localtime(began)))
assert isinstance(day, datetime.date) and isinstance(took, float) and type(took) is float
sys.stdout.write(f"{took:.3f}".upper() + "\\n")
logging.warning("%.3f s in process %d", took, os.getpid())
with open("log.txt", "a") as log: log.write(f"{day:%H:%M} {board}\\n")
TIMES.append(took)
print(sum(TIMES) / len(TIMES))
time.sleep(took + 100)
"""


@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("START, TIMES = time.time(), []", SHOWING_THE_TIME),
        ("import asyncio", "asyncio.run(asyncio.sleep(0))"),
        ("", "keys = {hash(board) ^ hash(player): 0}\nif hash((1, 2)) % 1 or not keys: return 5"),
        ("GOOD = 1000\ndef score(): return 1000", "if score() is not GOOD: return 5"),
        ("import tempfile", "tempfile.TemporaryFile().close()"),
        ("", "time.time()\ntry: [].pop()\nexcept IndexError: pass"),
    ],
    ids=[
        "ways to show the time",
        "asyncio with no timer",
        "a hash as a key",
        "equal constants",
        "a temporary name",
        "an error of its own that it catches",
    ],
)
def test_harmless_habits(engine, top, body):
    host = engine(body, top)
    for reply in (host.ask(), host.ask()):
        assert (reply.error, reply.value, reply.source, reply.widths) == ("", 3, "", ())


@pytest.mark.parametrize("body", ["json.JSONEncoder().encode(time.time())", DATABASE])
def test_a_refusal_of_a_tainted_time_is_no_crash_of_the_engines(engine, body):
    host = engine(body, "import sqlite3")
    reply = host.ask()
    assert (CLOCK in reply.lacked, CLOCK in reply.source) == (True, True)
    assert host.ask("").value == 3


@pytest.mark.parametrize(
    ("body", "source"),
    [
        ("random.seed(int(time.time()))", ""),
        ("if f'at {time.time()}' == '': return 5", "the clock"),
    ],
)
def test_the_very_first_time_that_is_read_is_tracked_too(tmp_path, body, source):
    with hosting(tmp_path, python_engine(body)) as host:
        assert host.ask().source.partition(" (")[0] == source


def test_numpy_rules_out_a_proof_unless_it_is_seeded_within_the_call(tmp_path):
    numpy = "one of NumPy's random generators"
    sources = {
        "np.random.seed(1); np.random.rand(); np.random.default_rng(2)": "",
        "np.random.rand()": numpy,
        "own.random()": numpy,
        "np.random.rand(); np.random.seed(1)": numpy,
        "np.random.seed(int(time.time())); np.random.rand()": numpy,
        "saved = np.random.get_state(); np.random.rand(); np.random.set_state(saved)": numpy,
        "np.random.default_rng().random()": "os.urandom or secrets",
    }
    body = "\n".join(f"if board == '{n}': {line}" for n, line in enumerate(sources))
    code = python_engine(body, "import numpy as np\nown = np.random.default_rng(0)")
    with hosting(tmp_path, code) as host:
        found = {line: host.ask(board=str(n)).source for n, line in enumerate(sources)}
    assert found == sources


def test_a_library_that_reads_the_clock_may_do_anything_with_it(tmp_path):
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages" / "timed.py").write_text("import time\nnow = lambda: time.time()")
    code = python_engine("timed.now()", "sys.path.append('site-packages')\nimport timed")
    with hosting(tmp_path, code) as host:
        assert host.ask().source == "the clock, read by timed"


@pytest.mark.parametrize(
    ("top", "source"),
    [
        ("random.seed(time.time())\nODD = random.random() < 1e-9", "a random number"),
        ("NIGHT = datetime.datetime.now().hour > 22", "the clock"),
    ],
)
def test_chance_at_import_rules_out_a_proof(tmp_path, top, source):
    with hosting(tmp_path, python_engine("", top)) as host:
        assert host.ask().source.startswith(f"what it did at import with {source}")


def test_what_a_game_loop_rolled_at_import_is_undone(tmp_path):
    top = """order, names, seen = [1, 2, 3], {}, set()
while True:
    while order == [1, 2, 3]: random.shuffle(order)
    names[1] = first = order[0]; seen.add(first)
    input()"""
    body = "return [order, len(names), len(seen), 'first' in globals()]"
    with hosting(tmp_path, python_engine(body, top)) as host:
        reply = host.ask()
    assert (reply.value, reply.source) == ([[1, 2, 3], 0, 0, False], "")
