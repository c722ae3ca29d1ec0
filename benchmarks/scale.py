"""Enumeration on bigger boards and more workers: python -m benchmarks.scale."""

import tempfile
import timeit
from pathlib import Path

import ttt
from benchmarks.measure import ENGINES, run, table

GREEDY = ENGINES / "greedy.py"
WALK = ("-m", "ttt", "verify", "--checks", "exhaustive")
SHARDS = ("-m", "pytest", "--pyargs", "ttt.shards", "-p", "no:cacheprovider")
# It spins, since ttt skips an engine's sleeps, and counts turns, since reading the clock to stop
# would rule out a proof.
SLOW_ENGINE = """
from functools import cache
from ttt import engine

@cache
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
    per_million = min(timeit.repeat("for _ in range(10**6): pass", number=1, repeat=9))
    return int(seconds * 10**6 / per_million)


def speed_up(name, one, two):
    return [
        name,
        f"{one.seconds:.1f} s",
        f"{two.seconds:.1f} s",
        f"{one.seconds / two.seconds:.2f}",
    ]


def two_workers():
    with tempfile.TemporaryDirectory() as folder:
        engine = Path(folder) / "slow.py"
        engine.write_text(SLOW_ENGINE.format(turns=turns_in(0.02)))
        alone = run(*WALK, engine, "--jobs", 1)
        shards = (*SHARDS, f"--ttt-engine={engine}", "-n")
        table(
            ["20 ms a move, with a `functools.cache`", "one worker", "two", "ratio (target 1.7)"],
            speed_up("`--jobs`", alone, run(*WALK, engine, "--jobs", 2)),
            speed_up("no flag", alone, run(*WALK, engine)),
            speed_up("xdist", run(*shards, 1), run(*shards, 2)),
        )


def measure_proof(game, side):
    """Its positions, its cost, and a row that shows both."""
    positions = ttt.verify(GREEDY, game, side, checks=["exhaustive"], jobs=2).sides[side].positions
    cost = run(*WALK, GREEDY, "--game", game, "--side", side, "--jobs", 1, every=0.1)
    row = [
        f"{game} as {side}",
        f"{positions:,}",
        f"{cost.seconds:.1f} s",
        f"{cost.megabytes:.0f} MB",
    ]
    return positions, cost, row


def growth():
    """Two proofs, since a refuted side is not asked again."""
    few, small, small_row = measure_proof("4x4:4", "O")
    many, large, large_row = measure_proof("5x4:4", "X")
    per_ten = 10 * few / many
    table(
        ["`greedy.py`", "positions", "time", "memory"],
        small_row,
        large_row,
        [
            "growth, scaled to ten times the positions (target 13)",
            "10",
            f"{per_ten * large.seconds / small.seconds:.1f}",
            f"{per_ten * large.megabytes / small.megabytes:.1f}",
        ],
    )


if __name__ == "__main__":
    large_walk()
    two_workers()
    growth()
