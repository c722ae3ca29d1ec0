"""Helpers for the tests."""

import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

import pytest

import ttt
from ttt import _cli

ROOT = Path(__file__).parent.parent
ENGINES = ROOT / "examples" / "engines"
SAMPLES = ROOT / "tests" / "samples"


def run(*arguments, **how):
    """Run the command line as a user would."""
    command = [sys.executable, "-m", "ttt", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **how)
    assert "a fault in ttt" not in done.stderr, done.stderr
    return done


def run_here(*arguments):
    """The same as `run`, without the cost of starting Python."""
    out, err = io.StringIO(), io.StringIO()
    argv = mock.patch.object(sys, "argv", ["ttt", *map(str, arguments)])
    with argv, redirect_stdout(out), redirect_stderr(err):
        code = _cli._run()
    assert "a fault in ttt" not in err.getvalue(), err.getvalue()
    return subprocess.CompletedProcess(arguments, code, out.getvalue(), err.getvalue())


def outcome(*arguments):
    """The exit code, stdout and stderr."""
    done = run_here(*arguments)
    return done.returncode, done.stdout, done.stderr


def run_json(*arguments, **how):
    done = run(*arguments, "--json", **how) if how else run_here(*arguments, "--json")
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


def need(found, what):
    """Skip where a tool is missing, except in CI, which must have it."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


def need_program(*names):
    return need(next(filter(None, map(shutil.which, names)), None), names[0])


# A quick perfect player, for engines that the tests write.
PERFECT = """
from functools import cache
LINES = [(0,1,2),(3,4,5),(6,7,8),(0,3,6),(1,4,7),(2,5,8),(0,4,8),(2,4,6)]
def free(b): return [c for c in range(9) if b[c] == "."]
@cache
def gain(b, c, p):
    b = b[:c] + p + b[c+1:]
    if any(b[i] == b[j] == b[k] == p for i, j, k in LINES): return 1 + b.count(".")
    return -max((gain(b, d, "O" if p == "X" else "X") for d in free(b)), default=0)
def bests(b, p): return [c for c in free(b) if gain(b, c, p) == max(gain(b, d, p) for d in free(b))]
def perfect(b, p): return bests(b, p)[0]
def worst(b, p): return min(free(b), key=lambda c: gain(b, c, p))
"""
PERFECT_JS = """
const LINES = [[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8],[0,4,8],[2,4,6]];
const known = new Map();
const free = (b) => [...b].flatMap((m, c) => (m === "." ? [c] : []));
function gain(before, c, p) {
  const b = before.slice(0, c) + p + before.slice(c + 1);
  if (LINES.some((line) => line.every((i) => b[i] === p))) return 1 + free(b).length;
  if (!known.has(b + p)) known.set(b + p, free(b).length && -Math.max(...free(b).map((d) => gain(b, d, p === "X" ? "O" : "X"))));
  return known.get(b + p);
}
const bests = (b, p) => free(b).filter((c) => free(b).every((d) => gain(b, d, p) <= gain(b, c, p)));
const worst = (b, p) => free(b).reduce((a, c) => (gain(b, c, p) < gain(b, a, p) ? c : a));
"""  # noqa: E501
MINIMAX_LINES = {"X": (71, 2, 0, 0), "O": (386, 183, 0, 0)}


def write(folder, code, name="engine.py"):
    """An engine's file, with the perfect player's functions ahead of `code`."""
    path = Path(folder) / name
    prelude = PERFECT_JS if name.endswith("js") else PERFECT
    path.write_text(prelude + textwrap.dedent(code), encoding="utf-8")
    return path


def quick(engine, side="O", **how):
    """The walk alone, on one side."""
    return ttt.verify(engine, side=side, **{"checks": ["exhaustive"], **how})


def lines_of(result):
    return {mark: side.lines for mark, side in result.sides.items()}


def replay_command(output):
    """The arguments of the replay command that a refutation prints."""
    return shlex.split(output.partition("Replay it:")[2].splitlines()[0])[1:]


def offered_commands(message):
    """The arguments of each `ttt verify` that a refusal offers."""
    lines = [line.strip() for line in message.splitlines()]
    return [shlex.split(line)[1:] for line in lines if line.startswith("ttt verify")]


def first_in_ci(*cases):
    """Cases for `parametrize`, of which CI runs only the first."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    first, *others = rows
    return [pytest.param(*first), *(pytest.param(*row, marks=pytest.mark.full) for row in others)]
