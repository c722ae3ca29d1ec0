"""`ttt verify` beside OpenSpiel and the folk proof: python -m benchmarks.verify."""

import itertools
import random
import time
from unittest import mock

from benchmarks.measure import median_of, table
from ttt import engine

SAMPLE = 20


def folk_lists():
    """Five human moves that avoid the engine's first reply."""
    for first in range(9):
        reply = engine.move(engine.play("." * 9, first), "O")
        others = [cell for cell in range(9) if cell not in (first, reply)]
        yield from ((first, *rest) for rest in itertools.permutations(others, 4))


def seconds_to_play(lists):
    began = time.perf_counter()
    for cells in lists:
        board = "." * 9
        for cell in cells:
            board = engine.play(board, cell if board[cell] == "." else board.index("."))
            if not engine.is_over(board):
                board = engine.play(board, engine.move(board, "O"))
            if engine.is_over(board):
                break
        assert engine.winner(board) != "X"
    return time.perf_counter() - began


def beside_open_spiel():
    peer, verify = ("-m", "benchmarks.peers", "open_spiel"), ("-m", "ttt", "verify")
    open_spiel, default = median_of(1, *peer, "all"), median_of(3, *verify)
    z3_alone = median_of(3, *verify, "--checks", "z3")
    costs = {
        "OpenSpiel `BestResponsePolicy`": open_spiel,
        "the same, on a policy that lists only its chosen move": median_of(3, *peer, "chosen"),
        "`ttt verify`": default,
        "`ttt verify --checks exhaustive`": median_of(5, *verify, "--checks", "exhaustive"),
        "`ttt verify --checks z3`": z3_alone,
    }
    rows = []
    for name, cost in costs.items():
        speed = open_spiel.seconds / cost.seconds
        rows.append([name, f"{cost.seconds:.2f} s", f"{speed:.1f}", f"{cost.megabytes:.0f} MB"])
    table(["both sides of 3x3", "time", "times as fast", "memory"], *rows)
    print(f"Z3 alone takes {z3_alone.seconds / default.seconds:.1f} times the default run.\n")


def folk_proof():
    lists = list(folk_lists())
    engine.score.cache_clear()
    memoised = seconds_to_play(lists)
    with mock.patch.object(engine, "score", engine.score.__wrapped__):
        plain = seconds_to_play(random.Random(0).sample(lists, SAMPLE)) * len(lists) / SAMPLE
    table(
        [f"the folk proof: {len(lists):,} move lists, as O only", "time"],
        ["memoised", f"{memoised:.2f} s"],
        [f"not memoised, estimated from a sample of {SAMPLE}", f"{plain:,.0f} s"],
    )


if __name__ == "__main__":
    beside_open_spiel()
    folk_proof()
