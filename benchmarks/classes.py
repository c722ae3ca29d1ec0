"""A class on every core beside one engine at a time, and a small class beside one ten times its
size: python -m benchmarks.classes [SIZE].

SIZE is that of the smaller class, 5 by default. To keep it short, only the walk is run, as O.
"""

import shutil
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.measure import ENGINES, run, table

CLASS_SIZE = 30
HANDED_IN = ("greedy.py", "shallow.py")
REFUTED = 1


def grade(size, *flags):
    with tempfile.TemporaryDirectory() as name:
        files = []
        for number, engine in enumerate(islice(cycle(HANDED_IN), size)):
            home = Path(name, f"student{number}")
            home.mkdir()
            files.append(shutil.copy(ENGINES / engine, home))
        how = ["--side", "O", "--checks", "exhaustive", "--out", Path(name, "graded"), *flags]
        return run("-m", "ttt", "verify", *files, *how, exits=(REFUTED,), every=0.25)


def row(name, cost):
    return [name, f"{cost.seconds:.1f} s", f"{cost.cpu:.1f} s", f"{cost.megabytes:.0f} MB"]


def compare(first_name, first, second_name, second):
    ratios = [f"{mine / other:.2f}" for mine, other in zip(second, first, strict=True)]
    table(
        ["class", "time", "processor time", "memory"],
        row(first_name, first),
        row(second_name, second),
        ["ratio", *ratios],
    )


def main():
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 5
    together, singly = grade(CLASS_SIZE), grade(CLASS_SIZE, "--jobs", 1)
    compare(f"{CLASS_SIZE} on every core", together, f"{CLASS_SIZE}, one at a time", singly)
    compare(f"{size} engines", grade(size), f"{10 * size} engines", grade(10 * size))


if __name__ == "__main__":
    main()
