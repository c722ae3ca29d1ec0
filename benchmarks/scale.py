"""Enumeration on bigger boards and more workers: python -m benchmarks.scale."""

import tempfile
import timeit
from pathlib import Path

import ttt
from benchmarks.measure import ENGINES, run, table

GREEDY = ENGINES / "greedy.py"
WALK = ("-m", "ttt", "verify", "--checks", "exhaustive")
# It spins, since ttt skips an engine's sleeps, and counts turns, since reading the clock to stop
# would rule out a proof.
SLOW_ENGINE = """
from ttt import engine

def move(board: str, player: str) -> int:
    for _ in range({turns}):
        pass
    return engine.move(board, player)
"""


def large_walk():
    plain = run("-m", "benchmarks.peers", "plain_walk", GREEDY, "5x4:4", every=0.5)
    ours = run(*WALK, GREEDY, "--game", "5x4:4", "--jobs", 2, exits=(1,), every=0.5)
    table(
        ["`greedy.py` on 5x4:4, both sides", "time", "ratio (target 1)", "memory"],
        [
            "a plain memoised walk in one process",
            f"{plain.seconds:.1f} s",
            "",
            f"{plain.megabytes:,.0f} MB",
        ],
        [
            "`ttt verify --checks exhaustive --jobs 2`",
            f"{ours.seconds:.1f} s",
            f"{ours.seconds / plain.seconds:.2f}",
            f"{ours.megabytes:,.0f} MB",
        ],
    )


def turns_in(seconds):
    return int(
        seconds * 10**6 / min(timeit.repeat("for _ in range(10**6): pass", number=1, repeat=9))
    )


def two_workers():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "slow.py"
        path.write_text(SLOW_ENGINE.format(turns=turns_in(0.02)))
        shards = (
            "-m",
            "pytest",
            "--pyargs",
            "ttt.shards",
            "-p",
            "no:cacheprovider",
            f"--ttt-engine={path}",
            "-n",
        )
        rows = []
        for name, command in (("`--jobs`", (*WALK, path, "--jobs")), ("xdist", shards)):
            one, two = (run(*command, workers).seconds for workers in (1, 2))
            rows.append([name, f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}"])
    table(["an engine that takes 20 ms a move", "one worker", "two", "ratio (target 1.6)"], *rows)


def growth():
    """Two proofs, since a refuted side is not asked again."""
    cases = [
        (
            game,
            side,
            ttt.verify(GREEDY, game, side, checks=["exhaustive"], jobs=2).sides[side].positions,
        )
        for game, side in (("4x4:4", "O"), ("5x4:4", "X"))
    ]
    costs = [
        run(*WALK, GREEDY, "--game", game, "--side", side, every=0.1) for game, side, _ in cases
    ]
    rows = [
        [f"{game} as {side}", f"{positions:,}", f"{cost.seconds:.1f} s", f"{cost.megabytes:.0f} MB"]
        for (game, side, positions), cost in zip(cases, costs, strict=True)
    ]
    per_ten = 10 * cases[0][2] / cases[1][2]
    small, large = costs
    scaled = (
        f"{per_ten * large.seconds / small.seconds:.1f}",
        f"{per_ten * large.megabytes / small.megabytes:.1f}",
    )
    table(
        ["`greedy.py`", "positions", "time", "memory"],
        *rows,
        ["growth, scaled to ten times the positions (target 13)", "10", *scaled],
    )


if __name__ == "__main__":
    large_walk()
    two_workers()
    growth()
