"""JavaScript engines of known counts, wrapped in combinations of habits, get no wrong verdict."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support import MINIMAX_LINES, need_program, quick, write

# The top of the file, and the start of a function that ends by calling `inner`, the engine that it
# wraps. Each @ becomes a number, to keep names apart.
HARMLESS = {
    "a logged count": ("let calls@ = 0;", "console.log(`call ${++calls@}`);"),
    "a count in an object": ("const stats@ = { n: 0 };", "stats@.n++; console.log(stats@);"),
    "a greeting": ("let met@ = false;", "if (!met@) { met@ = true; console.log('hi'); }"),
    "a cache": ("const memo@ = {};", "return (memo@[board] ??= inner(board, player));"),
    "a table made late": (
        "let cells@;",
        "cells@ ??= [...Array(9).keys()]; return cells@[inner(board, player)];",
    ),
    "a scratch global": ("", "choice@ = inner(board, player); return choice@;"),
    "a history": ("const past@ = [];", "past@.push(board); console.log(past@.length);"),
    "a kept mark": ("let me@ = 'X';", "me@ = player; return inner(board, me@);"),
    "a default": ("const or@ = (cell, by = 0) => cell + by;", "return or@(inner(board, player));"),
    "a stopwatch": (
        "let total@ = 0; const note@ = (ms) => console.log(ms.toFixed(1) + ' ms');",
        "const began = performance.now(), cell = inner(board, player);"
        "note@(total@ += performance.now() - began); return cell;",
    ),
}
# Each of these plays the worst move in some real game, however seldom.
BLUNDER = "return worst(board, player);"
HARMFUL = {
    "a first call": (
        "let first@ = true;",
        f"if (first@) {{ first@ = false; if (board[4] === 'X') {BLUNDER} }}",
    ),
    "a tiring count": ("let calls@ = 0;", f"if (++calls@ > 1e9) {BLUNDER}"),
    "a count of games": (
        "const next@ = ((n) => () => ++n)(0);",
        f"if (free(board).length === 8 && next@() === 1e6) {BLUNDER}",
    ),
    "a long history": (
        "const past@ = [];",
        f"past@.push(board); if (past@.length === 1e6) {BLUNDER}",
    ),
    "a bored cache": (
        "const visits@ = {};",
        f"visits@[board] = (visits@[board] || 0) + 1; if (visits@[board] > 1e3) {BLUNDER}",
    ),
    "a clock behind a logger": (
        "let late@; function log@(now) { late@ = now % 1e9 === 0; }",
        f"log@(Date.now()); if (late@) {BLUNDER}",
    ),
    "a mood": (
        "let cross@ = false;",
        f"if (free(board).length === 8) cross@ = Math.random() < 1e-6;else if (cross@) {BLUNDER}",
    ),
    "a rare roll": ("", f"if (Math.random() < 1e-9) {BLUNDER}"),
}
ENGINES = {
    "bests(board, player)[0]": MINIMAX_LINES["O"],
    "board.indexOf('.')": (200, 36, 429, 0),
}
PERFECT, FIRST_FREE = ENGINES


def source_of(engine, names):
    code = f"function step0(board, player) {{ return {engine}; }}\n"
    for number, name in enumerate(names, 1):
        top, body = (HARMLESS | HARMFUL)[name]
        wrapper = (
            f"{top}\nfunction step@(board, player) {{ {body} return inner(board, player); }}\n"
        )
        code += wrapper.replace("@", str(number)).replace("inner", f"step{number - 1}")
    return code + f"function move(board, player) {{ return step{len(names)}(board, player); }}"


def check(engine, harmless, harmful):
    need_program("node")
    with tempfile.TemporaryDirectory() as folder:
        path = write(Path(folder), source_of(engine, [*harmless, *harmful]), "engine.js")
        side = quick(f"{path}:move", jobs=1).sides["O"]
    if engine == FIRST_FREE:
        assert side.verdict == "refuted"
        assert harmful or side.lines == ENGINES[engine]
    elif harmful:
        assert side.verdict != "proved"
    else:
        assert (side.verdict, side.reason, side.lines) == ("proved", "", ENGINES[engine])


habits = given(
    engine=st.sampled_from([PERFECT, PERFECT, PERFECT, FIRST_FREE]),
    harmless=st.lists(st.sampled_from(sorted(HARMLESS)), max_size=4, unique=True),
    harmful=st.lists(st.sampled_from(sorted(HARMFUL)), max_size=1),
)


@pytest.fixture(autouse=True)
def _short_hunt(monkeypatch, thorough):
    monkeypatch.setattr("ttt._verifying.hunting._MOST_GAMES_IN_A_ROW", 5)


@settings(max_examples=2)
@example(engine=PERFECT, harmless=list(HARMLESS), harmful=[])
@habits
def test_a_few_combinations(engine, harmless, harmful):
    check(engine, harmless, harmful)


@pytest.mark.full
@settings(max_examples=12)
@habits
def test_many_combinations(engine, harmless, harmful):
    check(engine, harmless, harmful)


@pytest.mark.full
@pytest.mark.parametrize("name", HARMFUL)
def test_each_harmful_habit_is_seen_behind_all_the_harmless_ones(name):
    check(PERFECT, list(HARMLESS), [name])
