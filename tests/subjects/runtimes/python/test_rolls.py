"""Every outcome of Python's `random` is found, and each can be played again."""

import random
from fractions import Fraction

import pytest

from tests.subjects.runtimes.hosts import chances_in
from ttt._model.choices import RollTree
from ttt._subjects.runtimes.python.chance.generator import ForcedRandom
from ttt._subjects.runtimes.python.chance.watcher import watcher

pytestmark = pytest.mark.covers_children

HALF, THIRD = Fraction(1, 2), Fraction(1, 3)
EVENLY = {0: THIRD, 1: THIRD, 2: THIRD}


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("random.choice([0, 1, 2])", EVENLY),
        ("random.randint(0, 2)", EVENLY),
        ("random.Random().sample([0, 1, 2], 1)[0]", EVENLY),
        ("random.shuffle(cells := [0, 1, 2]) or cells[0]", EVENLY),
        ("random.seed(time.time()) or random.randrange(3)", EVENLY),
        ("int(random.random() * 3)", EVENLY),
        ("math.floor(random.uniform(0, 3))", EVENLY),
        ("round(random.random() * 2)", {0: HALF / 2, 1: HALF, 2: HALF / 2}),
        ("random.choices([0, 1], weights=[1, 2])[0]", {0: THIRD, 1: 2 * THIRD}),
        ("random.getrandbits(1)", {0: HALF, 1: HALF}),
        ("random.choice([4])", {4: 1}),
        ("(r := random.random()) >= 1 or (r < 0.2 and r * 2 > 0.5)", {False: 1}),
        ("random.random() == 'heads' or hasattr(random.random(), 'nothing')", {False: 1}),
    ],
)
def test_each_outcome_has_its_chance(engine, value, expected):
    assert chances_in(engine(f"return {value}").every_run()) == pytest.approx(expected)


@pytest.mark.parametrize(
    "test",
    [
        "random.random() > 1 - 1e-12",
        "random.random() == 0.5",
        "not random.random()",
        "isinstance(r := random.random(), float) and -r // 0.25 == -4 and r > 0.9999999",
        "0.3 < 1 - random.random() / 2 - 0.4 < 0.3000001",
        "random.randint(1, 200) == 123",
    ],
)
def test_a_rare_roll_is_found_and_repeated(engine, test):
    host = engine(f"if {test}: return 5")
    replies = host.every_run()
    (rare,) = [reply for reply in replies if reply.value == 5]
    assert set(chances_in(replies)) == {3, 5}
    assert [host.ask(script).value for script in (rare.rolls, "", "s1")] == [5, 3, 3]


@pytest.mark.parametrize(
    "value",
    [
        "math.sqrt(random.random())",
        "random.random() * 1e9 < random.random()",
        "random.random() + random.random()",
        "1 / (random.random() + 1)",
        "round(random.random(), 2)",
        "random.random() // math.inf",
        "random.random().is_integer()",
        "random.gauss(0, 1)",
        "random.seed(random.random())",
    ],
)
def test_any_other_use_of_a_float_is_a_sample(engine, value):
    assert "random float" in engine(f"return {value}").ask().source


def test_a_float_that_other_code_refuses_is_a_sample_though_the_error_is_caught(engine):
    host = engine("try: json.dumps(random.random())\nexcept Exception: return 5")
    assert host.ask().source == "a random float that it hands to other code"


def test_a_float_from_an_earlier_call_is_a_sample(engine):
    host = engine("kept.append(random.random())\nif kept[0] < 1e-9: return 5", "kept = []")
    assert [host.ask().source for _ in range(2)] == [
        "",
        "a random number kept from an earlier call",
    ]


def test_a_run_is_capped_once_its_widths_multiply_past_the_limit(engine):
    assert not engine("random.randrange(500), random.randrange(2)").ask().capped
    reply = engine("random.randrange(501), random.randrange(2), random.random() < 0.5").ask()
    assert (reply.capped, reply.widths) == (True, (501, 2))


def test_a_run_with_too_many_rolls_to_list_is_repeated_by_its_script(engine):
    host = engine("return sum(random.randrange(9) for _ in range(300))")
    reply = host.ask("s7")
    assert (reply.rolls, host.ask(reply.rolls).value) == ("s7", reply.value)


RETRIES = [
    "while board[cell := random.randrange(9)] != '.': pass\nreturn cell",
    "cell = 0\nwhile board[cell] != '.': cell = random.randint(0, 8)\nreturn cell",
    "while True:\n    row = random.randint(0, 2)\n    column = random.randint(0, 2)\n"
    "    if board[3 * row + column] == '.': return 3 * row + column",
]


@pytest.mark.parametrize("body", RETRIES)
def test_rolling_until_a_cell_is_free_comes_to_an_end(engine, body):
    replies = engine(body).every_run()
    assert not any(reply.capped or reply.source for reply in replies)
    assert {reply.value for reply in replies if not reply.looped} == {3, 5, 7, 8}


def until(test):
    return f"while random.randrange(2):\n    if {test}: return 5"


SLOTS = "class Tally:\n    __slots__ = ('n',)\ntally = Tally()"
CLOSURE = """def counter():
    n = 0
    def tick(step):
        nonlocal n
        n = n + 1 if step else 0
        return n
    return tick
tick = counter()"""
LETTERS = "def letters():\n    while True: yield random.choice('ab')"
GATHERING = "word = ''\nwhile len(word) < 4: {}\nif word == 'bbab': return 5"


@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("", "n = 0\n" + until("(n := n + 1) == 5")),
        ("", "global n\nn = 0\n" + until("(n := n + 1) == 5")),
        (SLOTS, "tally.n = 0\n" + until("setattr(tally, 'n', tally.n + 1) or tally.n == 5")),
        (CLOSURE, "tick(0)\n" + until("tick(1) == 5")),
        (
            "past = collections.deque()",
            "past.clear()\n" + until("past.append(0) or len(past) == 5"),
        ),
        ("", "global turns\nturns = itertools.count()\n" + until("next(turns) == 5")),
        ("", "global big\nbig = [0] * 20_000\n" + until("big.pop() or len(big) == 19_995")),
        ("", "turns = (n for n in range(9))\n" + until("next(turns) == 5")),
        ("", "for n in range(9):\n    if random.randrange(2): return 3\nreturn 5"),
        ("", GATHERING.format("word += random.choice('ab')")),
        ("", GATHERING.format("word = word + random.choice('ab')")),
        (LETTERS, "if ''.join(itertools.islice(letters(), 4)) == 'bbab': return 5"),
        (
            "def coin(): return random.randrange(2)",
            "again = False\nwhile True:\n    pair = coin(), random.randrange(5)\n"
            "    if again or pair != (0, 0): break\n    again = True\n"
            "if again and pair == (1, 3): return 5",
        ),
    ],
    ids=[
        "a local",
        "a global",
        "a slot",
        "a closure",
        "a deque",
        "a global iterator",
        "a long list",
        "a local generator",
        "a for loop",
        "added to",
        "read before the roll",
        "a generator that rolls",
        "a helper that rolls",
    ],
)
def test_a_loop_that_gets_somewhere_is_not_cut_short(engine, top, body):
    replies = engine(body, top).every_run()
    assert {reply.value for reply in replies} == {3, 5}
    assert not any(reply.looped or reply.capped for reply in replies)


def test_what_a_loop_reached_on_one_board_does_not_cut_it_short_on_another(engine):
    top = """def lucky():
    hits = 0
    while hits < 2:
        if random.randrange(9) != cells.index('X'): return False
        hits += 1
    return True"""
    host = engine("global cells\ncells = board\nreturn lucky()", top)
    assert host.ask("e1,1", ".X.......").value is True
    reply = host.ask("e2,2", "..X......")  # as in a fork, whose first script need not be "e"
    assert (reply.value, reply.looped) == (True, False)


def test_a_generator_that_is_seeded_within_the_call_runs_for_real(engine):
    body = "random.seed(1)\nrandom.shuffle(x := [*range(9)])\n"
    body += (
        "return [x, random.random(), random.choice(x), random.randint(0, 99), random.sample(x, 2)]"
    )
    real = random.Random(1)
    real.shuffle(x := [*range(9)])
    expected = [x, real.random(), real.choice(x), real.randint(0, 99), real.sample(x, 2)]
    reply = engine(body).ask()
    assert (reply.value, reply.widths, reply.source) == (expected, (), "")


def test_one_that_was_seeded_earlier_is_explored_but_runs_for_real_in_a_replay(engine):
    host = engine("return own.randrange(3)", "own = random.Random(1)")
    replies = host.every_run()
    assert (chances_in(replies), {reply.rolls for reply in replies}) == (EVENLY, {""})
    real = random.Random(1)
    assert [host.ask("").value for _ in range(9)] == [real.randrange(3) for _ in range(9)]


def test_a_roll_that_is_taken_back_comes_again_and_rules_out_a_proof(engine):
    body = "own = random.Random(); saved = own.getstate(); first = own.randrange(60)\n"
    reply = engine(body + "own.setstate(saved)\nreturn own.randrange(60) == first").ask("")
    assert (reply.value, reply.source) == (True, "a saved state of its generator")


def outcomes_of(use):
    tree, found = RollTree(), []
    while branches := tree.take(1):
        rolls = watcher.begin(branches[0].script, 1000)
        found.append(use(ForcedRandom()))
        watcher.rolls = None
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
