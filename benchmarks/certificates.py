"""Certificates beside the last release's solver: python -m benchmarks.certificates [frontier].

`frontier` proves a seeded sample of the parts of 8x8:5 instead, to estimate the whole.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from benchmarks.measure import run, table
from benchmarks.release import RELEASE
from ttt._model.errors import GaveUp
from ttt._model.game import parse_game
from ttt._players.solver import Budget, parts, position_of

GAMES = ["7x4:4", "7x7:5"]  # those that the release takes over a second to solve
FRONTIER, SAMPLE, SECONDS_A_PART = parse_game("8x8:5"), 10, 35


def row(game, folder):
    """Whole commands. Making a certificate includes solving, and the attempt at strategies."""
    solve = ("-m", "ttt", "solve", "--game", game)
    with mock.patch.dict(os.environ, PYTHONPATH=str(folder / "src")):
        release = run(*solve).cpu
    solving, making = run(*solve).cpu, run(*solve, "--out", folder / "proof", every=0.2)
    checking = run("-m", "ttt", "check", folder / "proof").cpu
    return [
        game,
        f"{release:.1f} s",
        *(f"{each:.1f} s ({each / release:.2f})" for each in (solving, making.cpu, checking)),
        f"{making.megabytes:.0f} MB",
        f"{(folder / 'proof' / 'certificate.txt').stat().st_size / 1000:,.0f} kB",
    ]


def beside_the_release():
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        table(
            ["game", f"{RELEASE} solves", "`solve`", "`solve --out`", "`check`", "memory", "size"],
            *(row(game, Path(folder)) for game in GAMES),
        )


def frontier():
    boards = parts.split(position_of("." * FRONTIER.cells, FRONTIER))
    seconds, sizes = [], []
    for board in random.Random(0).sample(boards, SAMPLE):
        began = time.process_time()
        try:
            sizes.append(len(parts.prove_part(board, FRONTIER, Budget(seconds=SECONDS_A_PART))))
            outcome = f"{sizes[-1]:,} bytes"
        except GaveUp:
            outcome = "out of time"
        seconds.append(time.process_time() - began)
        print(f"{board} {seconds[-1]:.1f} s, {outcome}", flush=True)
    scale, bound = len(boards) / SAMPLE, "about" if len(sizes) == SAMPLE else "at least"
    print(f"{len(sizes)} of {SAMPLE} finished. All {len(boards)} parts would take {bound}", end=" ")
    print(f"{sum(seconds) * scale / 60:.0f} minutes and {sum(sizes) * scale / 1e6:.0f} MB.")


if __name__ == "__main__":
    (frontier if sys.argv[1:] == ["frontier"] else beside_the_release)()
