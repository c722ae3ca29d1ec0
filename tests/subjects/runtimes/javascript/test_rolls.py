"""Every outcome of Math.random is found, and the rewriting changes nothing else."""

# ruff: noqa: E501  (each row of JavaScript is easier to read on one line)

import os
import subprocess
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from tests.javascript_host import hosting
from tests.support import need_program
from ttt._subjects.runtimes.javascript.launching import PRELOAD, preload_environment
from ttt._subjects.runtimes.javascript.rewriting.rolls import rewrite_for_rolls

HALF, THIRD = Fraction(1, 2), Fraction(1, 3)
ENUMERATED = [
    ("Math.floor(Math.random() * 3)", {0: THIRD, 1: THIRD, 2: THIRD}),
    ("Math.round(+Math.random() * 2)", {0: HALF / 2, 1: HALF, 2: HALF / 2}),
    ("-Math.random() / 2 < -0.25 ? 1 : 2", {1: HALF, 2: HALF}),
    ("Math.random() ? 1 : 2", {1: 1, 2: 0}),
    ("Math.random() === 0.5 ? 1 : 2", {1: 0, 2: 1}),
    ("[Math.random()].map((r) => typeof r + typeof [r][0])[0]", {"numbernumber": 1}),
    ("((o) => { o.r *= 2; return o.r >> 0; })({ r: Math.random() })", {0: HALF, 1: HALF}),
]
SAMPLED = ["1 / Math.random() > 2", "Math.random().toFixed(1)", "Math.random() < Math.random()"]
RETRIES = [
    "let i; do { i = Math.floor(Math.random() * 9); } while (board[i] !== '.'); return i;",
    "while (true) { const i = any(); if (board[i] === '.') return i; }",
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
SHUFFLE = "[1, 2, 3, 4].sort(() => Math.random() - 0.5).join('')"
TIES = """Array.from({ length: 99 }, (_, n) => n).every((size) => {
    const items = Array.from({ length: size }, (_, n) => n * 7919 % 101);
    const sorted = (tie) => [...items].sort((a, b) => a % 5 - b % 5 || tie).join();
    return sorted(0) === sorted(1);
})"""
BODIES = [f"return {value};" for value in (*dict(ENUMERATED), *SAMPLED, SHUFFLE, TIES)]
BODIES += RETRIES + NOT_RETRIES


@pytest.fixture(scope="module")
def every_run(tmp_path_factory):
    code = "const any = () => Math.floor(Math.random() * 9);\n"
    code += "\n".join(f"function move{n}(board) {{ {body} }}" for n, body in enumerate(BODIES))
    with hosting(tmp_path_factory.mktemp("rolls"), code, max_reruns=1000) as host:

        def runs(body, board="XOX.O.X.."):
            function = f"move{BODIES.index(body)}"
            replies = host.every_run(board, function)
            for reply in replies[:20]:
                assert host.ask(board, reply.rolls, function).value == reply.value
            return replies

        yield runs


@pytest.mark.parametrize(("value", "expected"), ENUMERATED)
def test_each_outcome_has_its_chance(every_run, value, expected):
    chances = Counter()
    for reply in every_run(f"return {value};"):
        assert not reply.source
        chances[reply.value] += Fraction(*map(int, reply.chance))
    assert sum(chances.values()) == 1
    assert chances == pytest.approx(expected)


@pytest.mark.parametrize("value", SAMPLED)
def test_any_other_use_is_a_sample(every_run, value):
    assert all("random float" in reply.source for reply in every_run(f"return {value};"))


def test_sorting_at_random_gives_every_order(every_run):
    orders = {reply.value for reply in every_run(f"return {SHUFFLE};")}
    assert orders == set(map("".join, permutations("1234")))


def test_node_sorts_a_tie_as_it_does_a_positive_answer(every_run):
    """rolls.js rests on this, which no standard promises."""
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


def test_a_source_that_cannot_roll_or_be_parsed_is_left_alone():
    for source in ("a + b", "Math.random() * ("):
        assert rewrite_for_rolls(source) == source


PROGRAM = """
    let r = Math.random() // é
    r *= 3
    for (let n = 0; n < 1; n++) console.log(Math.floor(r), pick(["a", "b"]), typeof nothing)
"""


@pytest.mark.parametrize(
    ("name", "top"),
    [
        ("game.js", "#!/usr/bin/env node\nconst { pick } = require.main && require('./pick');"),
        ("game.js", "import { pick } from './pick.cjs';"),
    ],
)
def test_a_whole_program_is_rewritten_with_all_that_it_loads(tmp_path, name, top):
    """Fails if node drops `require.extensions` or `module.register`, which the loader needs."""
    pick = "exports.pick = (items) => items[Math.random() * items.length | 0];"
    last = """if (require("worker_threads").isMainThread) {
        const run = __ttt.explore((width) => width - 1);
        process.on("exit", () => console.log(run.widths.join(), run.sampledAs.size));
    }"""
    files = {name: top + PROGRAM, "pick.js": pick, "pick.cjs": pick, "last.cjs": last}
    for file, code in files.items():
        (tmp_path / file).write_text(code, encoding="utf-8")
    command = [need_program("node"), "-r", PRELOAD, "-r", "./last.cjs", name]
    environment = os.environ | preload_environment(tmp_path / name)
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert printed.splitlines() == ["2 b undefined", "3,2 0"]
