"""Every outcome of Math.random is found, and each can be played again."""

# ruff: noqa: E501  (each row of JavaScript is easier to read on one line)

from fractions import Fraction
from itertools import permutations

import pytest

from tests.subjects.runtimes.hosts import BOARD, calling, chances_in, hosting

HALF, THIRD = Fraction(1, 2), Fraction(1, 3)
ENUMERATED = [
    ("Math.floor(Math.random() * 3)", {0: THIRD, 1: THIRD, 2: THIRD}),
    ("Math.round(+Math.random() * 2)", {0: HALF / 2, 1: HALF, 2: HALF / 2}),
    ("-Math.random() / 2 < -0.25 ? 1 : 2", {1: HALF, 2: HALF}),
    ("~~(3 * Math.random())", {0: THIRD, 1: THIRD, 2: THIRD}),
    ("((r) => { r *= 2; return Math.trunc(r - 5) + 5; })(Math.random())", {0: 0, 1: HALF, 2: HALF}),
    ("Math.random() < 1e-9 ? 1 : 2", {1: 1e-9, 2: 1 - 1e-9}),
    ("Math.random() ? 1 : 2", {1: 1, 2: 0}),
    ("Math.random() === 0.5 ? 1 : 2", {1: 0, 2: 1}),
    ("[Math.random()].map((r) => typeof r + typeof [r][0])[0]", {"numbernumber": 1}),
    ("((o) => { o.r *= 2; return o.r >> 0; })({ r: Math.random() })", {0: HALF, 1: HALF}),
]
SAMPLED = ["1 / Math.random() > 2", "Math.random().toFixed(1)", "Math.random() < Math.random()"]
RETRIES = [
    "let i; do { i = Math.floor(Math.random() * 9); } while (board[i] !== '.'); return i;",
    "while (true) { const i = any(); if (board[i] === '.') return i; }",
    "let i; do { i = any(); } while (!isFree(board, i)); return i;",
    "for (const _ of [0]) for (let i = 0; ; ) { i = any(); if (board[i] === '.') return i; }",
    "var i = any(); again: while (board[i] !== '.') { i = any(); continue again; } return i;",
    "do { row = ~~(Math.random() * 3); col = ~~(Math.random() * 3); }"
    " while (board[row * 3 + col] !== '.'); return row * 3 + col;",
    "const pick = function () { const i = Math.random() * 9 | 0;"
    " return board[i] === '.' ? i : pick(); }; return pick();",
]
NOT_RETRIES = [
    "let tries = 0; while (board[any()] !== '.') if (++tries > 99) return 0; return 1;",
    "const tried = []; while (board[any()] !== '.') if (tried.push(1) > 99) return 0; return 1;",
    "let n = 0; const tire = () => ++n > 99; while (board[any()] !== '.') if (tire()) return 0;",
    "const f = function (n) { n++; return n > 99 || Math.random() < 0.5 ? n : f(n); }; return f(0);",
]
# Each returns 5 only on its fourth turn.
GETTING_SOMEWHERE = [
    "function* slips() { while (true) { yield Math.random() < 0.01 } }"
    " let run = 0; for (const slip of slips()) if (!slip || ++run === 4) break; return run === 4 ? 5 : 3;",
    "const steps = [3, 3, 3, 5].values(); let last;"
    " while (true) { last = steps.next().value; if (last === 5 || Math.random() > 0.001) return last; }",
    "const long = Array(512).fill(0); while (Math.random() < 0.5) if (++long[300] === 4) return 5; return 3;",
    "const wide = { ...Array(512).fill(0) }; while (Math.random() < 0.5) if (++wide[300] === 4) return 5; return 3;",
    "const up = counter(); while (Math.random() < 0.5) if (up() === 4) return 5; return 3;",
    "const own = new (class { #n = 0; up() { return ++this.#n; } })();"
    " while (Math.random() < 0.5) if (own.up() === 4) return 5; return 3;",
]
PARSED = "parseInt(Math.random() * 2)"
SHUFFLE = "[1, 2, 3, 4].sort(() => Math.random() - 0.5).join('')"
TIES = """Array.from({ length: 99 }, (_, n) => n).every((size) => {
    const items = Array.from({ length: size }, (_, n) => n * 7919 % 101);
    const sorted = (tie) => [...items].sort((a, b) => a % 5 - b % 5 || tie).join();
    return sorted(0) === sorted(1);
})"""
HELPERS = """
const any = () => Math.floor(Math.random() * 9);
const isFree = (board, cell) => [...board].some((mark, n) => n === cell && mark === ".");
function counter() { let n = 0; return () => ++n; }
"""
BODIES = [f"return {value};" for value in (*dict(ENUMERATED), *SAMPLED, PARSED, SHUFFLE, TIES)]
BODIES += RETRIES + NOT_RETRIES + GETTING_SOMEWHERE


@pytest.fixture(scope="module")
def every_run(tmp_path_factory):
    code = HELPERS + "\n".join(
        f"function move{n}(board) {{ {body} }}" for n, body in enumerate(BODIES)
    )
    with hosting(tmp_path_factory.mktemp("rolls"), code, "engine.js", function=None) as host:

        def runs(body, board=BOARD):
            function = calling(f"move{BODIES.index(body)}")
            replies = host.every_run(board, **function)
            for reply in replies[:20]:
                assert host.ask(reply.rolls, board, **function).value == reply.value
            return replies

        yield runs


@pytest.mark.parametrize(("value", "expected"), ENUMERATED)
def test_each_outcome_has_its_chance(every_run, value, expected):
    assert chances_in(every_run(f"return {value};")) == pytest.approx(expected)


def test_parse_int_of_a_tiny_roll_gives_its_first_digit_as_it_really_does(every_run):
    assert {reply.value for reply in every_run(f"return {PARSED};")} == set(range(10))


@pytest.mark.parametrize("value", SAMPLED)
def test_any_other_use_is_a_sample(every_run, value):
    assert all("not just scaled" in reply.source for reply in every_run(f"return {value};"))


def test_sorting_at_random_gives_every_order(every_run):
    orders = {reply.value for reply in every_run(f"return {SHUFFLE};")}
    assert orders == set(map("".join, permutations("1234")))


def test_node_sorts_a_tie_as_it_does_a_positive_answer(every_run):
    """placeholders.js rests on this, which no standard promises."""
    assert [reply.value for reply in every_run(f"return {TIES};")] == [True]


@pytest.mark.parametrize("body", RETRIES)
def test_rolling_until_a_cell_is_free_comes_to_an_end(every_run, body):
    replies = every_run(body)
    assert not any(reply.capped or reply.source for reply in replies)
    assert {reply.value for reply in replies if not reply.looped} == {3, 5, 7, 8}


@pytest.mark.parametrize("body", NOT_RETRIES)
def test_a_loop_that_counts_its_turns_is_not_cut_short(every_run, body):
    replies = every_run(body, "X........")
    assert any(reply.capped for reply in replies)
    assert not any(reply.looped for reply in replies)


@pytest.mark.parametrize("body", GETTING_SOMEWHERE)
def test_a_loop_that_gets_somewhere_is_explored_to_its_end(every_run, body):
    replies = every_run(body)
    assert {reply.value for reply in replies} == {3, 5}
    assert not any(reply.looped or reply.capped for reply in replies)
