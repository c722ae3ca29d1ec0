"""ttt beside the last release, which is taken from git: python -m benchmarks.release.

That release had no workspace, so this also shows what an overlay or a copy costs.
"""

import compileall
import operator
import os
import statistics
import subprocess
import tempfile
from pathlib import Path
from unittest import mock

import ttt
from benchmarks.measure import run, table
from benchmarks.programs import SAMPLES

RELEASE = "e8df6f5"
ROUNDS = 3
PYTHON, COMPILED = SAMPLES / "slow_search.py", SAMPLES / "slow_search.c"


def environments(folder):
    """For the release, for an overlay, and for a copy, which ttt uses when nsenter fails."""
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    for source in (folder / "src", Path(ttt.__file__).parent):  # as pip leaves them
        compileall.compile_dir(source, quiet=1)
    (folder / "nsenter").write_text("#!/bin/sh\nexit 1\n")
    (folder / "nsenter").chmod(0o755)
    return [{"PYTHONPATH": str(folder / "src")}, {}, {"PATH": f"{folder}:{os.environ['PATH']}"}]


def row(name, arguments, each_environment):
    """They take turns, so that a slow minute of the machine falls on all of them."""
    seconds = [[] for _ in each_environment]
    for _ in range(ROUNDS):
        for times, environment in zip(seconds, each_environment, strict=True):
            with mock.patch.dict(os.environ, environment):
                times.append(run("-m", "ttt", "verify", *arguments).cpu)
    release, *others = seconds
    ratios = (statistics.median(map(operator.truediv, times, release)) for times in others)
    return [
        name,
        f"{statistics.median(release):.1f} s",
        *(f"{each:.2f}" for each in ratios),
    ]


def main():
    with tempfile.TemporaryDirectory() as folder:
        each_environment = environments(Path(folder))
        table(
            ["`ttt verify` on", f"release {RELEASE}", "with an overlay", "with a copy"],
            row("`minimax`", [], each_environment),
            row("a Python program", [PYTHON, "--program"], each_environment),
            row("a C program", [COMPILED], each_environment),
        )


if __name__ == "__main__":
    main()
