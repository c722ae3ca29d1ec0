"""Rolls are enumerated, never sampled; what cannot be enumerated is never proved."""

from fractions import Fraction

import pytest

import ttt
from tests.hosted import first_in_ci, hosted, judged
from tests.support import ENGINES, need_program, quick, replay_command, run_here, write


def source(body, top=""):
    lines = "\n".join(f"    {line}" for line in body.split("\n"))
    code = f"import math, os, random, time\n{top}\ndef move(board, player):\n"
    code += f"    best, bad = bests(board, player), worst(board, player)\n{lines}\n"
    return code


def native(folder, body, top=""):
    """The result as O."""
    return judged(folder, source(body, top))


def on_one_board(folder, body, top=""):
    """Far quicker than a walk. The best cells there are 1, 3, 5 and 7, and the worst is 2."""
    with hosted(folder, source(body, top)).pool(0) as pool:
        return next(pool.answers("O", ["X...O...X"]))


def script(folder, body, top="", name="engine.js", **how):
    need_program("node")
    code = f"{top}\nfunction move(board, player) {{\n"
    code += (
        f"const best = bests(board, player), bad = worst(board, player), n = best.length;\n{body}}}"
    )
    return quick(write(folder, code, name), **how)


@pytest.fixture(scope="module")
def every_best(tmp_path_factory):
    return native(tmp_path_factory.mktemp("set"), "return set(best)").lines


WAYS_TO_CHOOSE = [
    "return random.choice(best)",
    "return best[random.randint(0, len(best) - 1)]",
    "return random.Random().sample(best, 1)[0]",
    "random.shuffle(best)\nreturn best[0]",
    "return best[int(random.random() * len(best))]",
    "return best[math.floor(random.uniform(0, len(best)))]",
    "return random.choices(best, weights=range(1, len(best) + 1))[0]",
    "while (cell := random.randrange(9)) not in best: pass\nreturn cell",
]


@pytest.mark.full
@pytest.mark.parametrize("body", WAYS_TO_CHOOSE)
def test_every_roll_is_followed(tmp_path, body, every_best):
    side = native(tmp_path, body)
    assert (side.verdict, side.lines) == ("proved", every_best)


@pytest.mark.full
@pytest.mark.parametrize(
    "index",
    [
        "Math.floor(Math.random() * n)",
        "~~(n * Math.random())",
        "Math.random() * n | 0",
        "Math.round(Math.random() * (n - 1))",
        "(() => { let r = Math.random(); r *= n; return Math.trunc(r + 5) - 5; })() % n",
    ],
)
def test_every_javascript_roll_is_followed(tmp_path, index, every_best):
    side = script(tmp_path, f"return best[{index}];").sides["O"]
    assert (side.verdict, side.lines) == ("proved", every_best)


@pytest.mark.parametrize("body", WAYS_TO_CHOOSE)
def test_every_roll_is_followed_on_one_board(tmp_path, body):
    answer = on_one_board(tmp_path, body)
    assert (answer.cells, answer.unenumerated) == ((1, 3, 5, 7), None)


@pytest.mark.full
def test_parse_int_of_a_tiny_roll_is_the_fault_that_it_really_is(tmp_path):
    found = script(tmp_path, "return best[parseInt(Math.random() * n)];").sides["O"].counterexample
    assert found.kind == "illegal"
    assert "e-" in found.draws[-1]


@pytest.mark.full
@pytest.mark.parametrize("seed", range(3))
def test_the_rare_blunder_is_refuted_on_every_seed(seed):
    assert quick(ENGINES / "rare_blunder.py", seed=seed, side="XO"[seed % 2]).verdict == "refuted"


RARE_ROLLS = [
    "random.random() > 1 - 1e-12",
    "random.random() == 0.5",
    "not random.random()",
    "isinstance(r := random.random(), float) and -r // 0.25 == -4 and r > 0.9999999",
    "0.3 < 1 - random.random() / 2 - 0.4 < 0.3000001",
    "random.randint(1, 10**6) == 10**6",
    "random.getrandbits(2) == 3",
]


@pytest.mark.parametrize(
    "test",
    first_in_ci(*RARE_ROLLS),
)
def test_a_rare_roll_is_found(tmp_path, test):
    assert native(tmp_path, f"return bad if {test} else best[0]").verdict == "refuted"


@pytest.mark.parametrize("test", RARE_ROLLS)
def test_a_rare_roll_is_found_on_one_board(tmp_path, test):
    assert on_one_board(tmp_path, f"return bad if {test} else best[0]").cells == (1, 2)


def test_a_roll_that_cannot_happen_refutes_nothing(tmp_path):
    body = "r = random.random()\nreturn bad if r >= 1 or (r < 0.2 and r * 2 > 0.5) else best[0]"
    assert native(tmp_path, body).verdict == "proved"


@pytest.mark.parametrize("name", first_in_ci("engine.py", "engine.js"))
def test_a_refutation_replays_with_its_rolls_and_not_without(workdir, name):
    if name.endswith("js"):
        script(workdir, "return Math.random() < 1e-9 ? bad : best[0];")
    else:
        native(workdir, "return bad if random.random() < 1e-9 else best[0]")
    command = replay_command(
        run_here("verify", name, "--side", "O", "--checks", "exhaustive").stdout
    )
    assert run_here(*command).returncode == 1
    without = run_here(*command[: command.index("--draws")])
    assert without.returncode == 0
    assert "leaves the line" in without.stdout


NOT_ENUMERABLE = [
    ("", "return bad if os.urandom(4) == bytes(4) else best[0]", "os.urandom"),
    ("import secrets", "return best[0] if secrets.randbelow(10**9) else bad", "secrets"),
    ("", "return best[0] if random.SystemRandom().random() > 1e-9 else bad", "secrets"),
    ("import numpy", "return bad if numpy.random.rand() < 1e-9 else best[0]", "NumPy"),
    (
        "import numpy\nrng = numpy.random.default_rng(0)",
        "return bad if rng.random() < 1e-9 else best[0]",
        "NumPy",
    ),
    ("", "return bad if time.time_ns() % 10**12 == 7 else best[0]", "the clock"),
    ("", "t = str(time.time())\nreturn bad if t.startswith('9') else best[0]", "the clock"),
    ("START = time.time()", "return bad if START < 0 else best[0]", "the clock"),
    ("import datetime as d", "return bad if d.date.today().year < 9 else best[0]", "the clock"),
    ("def late(): return time.time() < 0", "return bad if late() else best[0]", "the clock"),
    (
        "random.seed(time.time())\nODD = random.random() < 1e-9",
        "return bad if ODD else best[0]",
        "at import",
    ),
    ("", "return bad if random.Random(hash(board)).random() < 1e-9 else best[0]", "hash seed"),
    ("", "return bad if os.popen('echo').read() == '!' else best[0]", "another program"),
    ("", "return bad if os.getpid() == 0 else best[0]", "process id"),
    ("", "return bad if os.getloadavg()[0] > 999 else best[0]", "the machine"),
    ("", "return bad if open('/dev/urandom', 'rb').read(9) == b'' else best[0]", "urandom"),
    ("UNLUCKY = random.random() < 1e-9", "return bad if UNLUCKY else best[0]", "at import"),
    ("", "return bad if math.sqrt(random.random()) < 1e-9 else best[0]", "random float"),
    ("", "return bad if random.random() * 1e9 < random.random() else best[0]", "random float"),
    ("", "return bad if random.randrange(10**9) == 12345 else best[0]", "1,000,000 re-runs"),
    ("", "return bad if random.randrange(10**5) == 12345 else best[0]", "10,000 re-runs"),
    (
        "",
        "n = 0\nwhile (cell := random.randrange(9)) not in best: n += 1\nreturn cell",
        "re-runs",
    ),
    (
        "once = cache(lambda: random.randrange(1000))",
        "return bad if once() == 500 else best[0]",
        "remembers earlier calls",
    ),
]


@pytest.mark.parametrize(
    ("top", "body", "cause"),
    first_in_ci(*NOT_ENUMERABLE),
)
def test_what_cannot_be_enumerated_is_inconclusive(tmp_path, top, body, cause):
    side = native(tmp_path, body, top)
    assert (side.verdict, side.lines) == ("inconclusive", None)
    assert side.checks["exhaustive"].status == "inconclusive"
    assert cause in side.reason
    assert "set of moves" in side.reason


@pytest.mark.parametrize(("top", "body", "cause"), NOT_ENUMERABLE)
def test_what_cannot_be_enumerated_shows_on_one_board(tmp_path, top, body, cause):
    assert cause in str(on_one_board(tmp_path, body, top).unenumerated)


@pytest.mark.parametrize(
    ("top", "body", "cause"),
    first_in_ci(
        ("", "return Date.now() % 1e12 === 7 ? bad : best[0];", "the clock"),
        ("const born = new Date();", "return born.getFullYear() < 9 ? bad : best[0];", "the clock"),
        ("", "return require('crypto').randomInt(1e9) ? best[0] : bad;", "crypto"),
        ("const odd = Math.random() < 1e-9;", "return odd ? bad : best[0];", "at import"),
        ("", "return Math.sqrt(Math.random()) < 1e-9 ? bad : best[0];", "random float"),
    ),
)
def test_nor_in_javascript(tmp_path, top, body, cause):
    side = script(tmp_path, body, top).sides["O"]
    assert side.verdict == "inconclusive"
    assert cause in side.reason


@pytest.mark.parametrize(
    "body",
    first_in_ci(
        "t = time.time()\nms = int((time.time() - t) * 1000)\nprint(f'{ms} ms')\nreturn best[0]",
        "stats = {}; stats['t'] = time.time(); cell = min(bests(board, player))\nreturn cell",
        "import logging\nlogging.warning('thinking')\nreturn best[0]",
        "import datetime\nprint(datetime.datetime.now().strftime('%H'))\nreturn best[0]",
        "t = time.monotonic()\nif time.monotonic() - t > 9: print('slow')\nreturn best[0]",
    ),
)
def test_reading_the_clock_only_to_log_it_is_harmless(tmp_path, body):
    assert native(tmp_path, body).verdict == "proved"


@pytest.mark.full
def test_so_it_is_in_javascript(tmp_path):
    body = "const t = Date.now(); const ms = Date.now() - t; console.log(`${ms}`); return best[0];"
    assert script(tmp_path, body).verdict == "proved"


def test_a_generator_seeded_within_the_call_runs_for_real(tmp_path):
    body = "random.seed(1)\nreturn bad if random.random() < 0.1 else best[0]"
    assert native(tmp_path, body).verdict == "proved"
    assert native(tmp_path, body.replace("0.1", "0.2")).verdict == "refuted"


@pytest.mark.full
def test_one_seeded_at_load_is_proved_only_under_all_rolls_and_refuted_only_for_real(tmp_path):
    seeded = "random.seed(1)"
    assert native(tmp_path, "return random.choice(best)", seeded).verdict == "proved"
    assert native(tmp_path, "return random.choice(free(board))", seeded).verdict == "refuted"
    never = native(tmp_path, "return bad if random.random() < 1e-12 else best[0]", seeded)
    assert never.verdict == "inconclusive"
    assert "seeded at load" in never.reason


def test_a_loss_that_a_seeded_generator_never_makes_refutes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("ttt._verifying.hunting._MOST_FRESH_GAMES", 0)
    monkeypatch.setattr("ttt._verifying.hunting._MOST_GAMES_IN_A_ROW", 10)
    body = "return bad if board == 'X........' and random.random() < 1e-12 else best[0]"
    side = native(tmp_path, body, "random.seed(1)")
    assert (side.verdict, "seeded at load" in side.reason) == ("inconclusive", True)


def test_seeding_from_the_clock_at_load_is_covered_by_all_rolls(tmp_path):
    result = native(tmp_path, "return random.choice(best)", "random.seed(time.time())")
    assert result.verdict == "proved"


def test_a_capped_engine_can_still_be_refuted(tmp_path):
    body = "return free(board)[random.randrange(10**9) % len(free(board))]"
    side = native(tmp_path, body)
    assert (side.verdict, side.lines) == ("refuted", None)


def test_rolls_give_exact_odds():
    from random import choice

    def move(board, player):
        return choice([cell for cell, mark in enumerate(board) if mark == "."])

    expected = (Fraction(121, 420), Fraction(8, 63), Fraction(737, 1260), 0)
    assert quick(move).sides["O"].odds == expected
    assert quick("random").sides["O"].odds == expected
    assert ttt.verify("any-best", side="O", checks=["exhaustive"]).sides["O"].odds is None
