"""Engines of known counts, wrapped in combinations of habits, never get a wrong verdict."""

import tempfile
import textwrap
from typing import NamedTuple

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.hosted import judged
from tests.support import MINIMAX_LINES


class Habit(NamedTuple):
    """`inner` is the engine that is wrapped. Each @ becomes a number, to keep names apart."""

    top: str
    body: str


HARMLESS = {
    "a logged count": Habit("calls@ = 0", "global calls@\ncalls@ += 1\nprint(calls@)"),
    "a count in a dict": Habit(
        "stats@ = {'calls': 0}", "stats@['calls'] += 1\nprint('%d calls' % stats@['calls'])"
    ),
    "a greeting": Habit("", "if not hasattr(move@, 'met'):\n    move@.met = True\n    print('hi')"),
    "a cache": Habit(
        "memo@ = {}",
        "if board not in memo@:\n    memo@[board] = inner(board, player)\nreturn memo@[board]",
    ),
    "a table made late": Habit(
        "cells@ = None",
        "global cells@\nif cells@ is None:\n    cells@ = list(range(9))\n"
        "return cells@[inner(board, player)]",
    ),
    "a scratch global": Habit(
        "choice@ = None", "global choice@\nchoice@ = inner(board, player)\nreturn choice@"
    ),
    "a history in a default": Habit("", "seen.append(board)\nprint(f'move {len(seen)}')"),
    "a kept mark": Habit("me@ = 'X'", "global me@\nme@ = player\nreturn inner(board, me@)"),
    "a stopwatch": Habit(
        "times@ = []",
        "began = time.perf_counter()\ncell = inner(board, player)\n"
        "times@.append(time.perf_counter() - began)\n"
        "logging.info('%.3f s on average', sum(times@) / len(times@))\nreturn cell",
    ),
}
# Each of these plays the worst move in some real game, however seldom.
HARMFUL = {
    "a first call": Habit(
        "",
        "if not hasattr(move@, 'met'):\n    move@.met = True\n"
        "    if board[4] == 'X':\n        return worst(board, player)",
    ),
    "a tiring count": Habit(
        "calls@ = 0", "global calls@\ncalls@ += 1\nif calls@ > 10**9: return worst(board, player)"
    ),
    "a count of games": Habit(
        "games@ = itertools.count()",
        "if board.count('.') == 8 and next(games@) == 10**6: return worst(board, player)",
    ),
    "a long history": Habit(
        "", "seen.append(board)\nif len(seen) == 10**6: return worst(board, player)"
    ),
    "a bored cache": Habit(
        "visits@ = {}",
        "visits@[board] = visits@.get(board, 0) + 1\n"
        "if visits@[board] > 10**3: return worst(board, player)",
    ),
    "a clock behind a logger": Habit(
        "def log@(now):\n    global late@\n    late@ = int(now) % 10**6 == 0",
        "log@(time.time())\nif late@: return worst(board, player)",
    ),
    "a rare roll": Habit("", "if random.random() < 1e-9: return worst(board, player)"),
}
HABITS = HARMLESS | HARMFUL
ENGINES = {"perfect": MINIMAX_LINES["O"], "first_free": (200, 36, 429, 0)}


def source_of(engine, names):
    code = "import itertools, logging, random, time\n"
    code += f"def first_free(board, player): return board.index('.')\nmove0 = {engine}\n"
    for number, name in enumerate(names, 1):
        top, body = HABITS[name]
        body = textwrap.indent(f"{body}\nreturn inner(board, player)", "    ")
        wrapper = f"{top}\ndef move@(board, player, seen=[]):\n{body}\n"
        code += wrapper.replace("@", str(number)).replace("inner", f"move{number - 1}")
    return code + f"move = move{len(names)}\n"


def check(engine, harmless, harmful, **how):
    with tempfile.TemporaryDirectory() as folder:
        side = judged(folder, source_of(engine, [*harmless, *harmful]), **how)
    if engine == "first_free":
        assert side.verdict == "refuted"
        assert harmful or side.lines == ENGINES[engine]
    elif harmful:
        assert side.verdict != "proved"
    else:
        assert (side.verdict, side.reason, side.lines) == ("proved", "", ENGINES[engine])


habits = given(
    engine=st.sampled_from(["perfect", "perfect", "perfect", "first_free"]),
    harmless=st.lists(st.sampled_from(sorted(HARMLESS)), max_size=4, unique=True),
    harmful=st.lists(st.sampled_from(sorted(HARMFUL)), max_size=1),
    jobs=st.integers(1, 3),
    seed=st.integers(0, 99),
)


@pytest.fixture(autouse=True)
def _short_hunt(monkeypatch, thorough):
    monkeypatch.setattr("ttt._verifying.hunting._MOST_GAMES_IN_A_ROW", 5)


@settings(max_examples=1)
@example(engine="perfect", harmless=list(HARMLESS), harmful=[], jobs=1, seed=0)
@habits
def test_a_few_combinations(engine, harmless, harmful, jobs, seed):
    check(engine, harmless, harmful, jobs=jobs, seed=seed)


@pytest.mark.full
@settings(max_examples=15)
@habits
def test_many_combinations(engine, harmless, harmful, jobs, seed):
    check(engine, harmless, harmful, jobs=jobs, seed=seed)


@pytest.mark.full
@pytest.mark.parametrize("name", HARMFUL)
def test_each_harmful_habit_is_seen_behind_all_the_harmless_ones(name):
    check("perfect", list(HARMLESS), [name])
