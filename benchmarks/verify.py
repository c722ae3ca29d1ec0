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


def main():
    peer = median_of(3, "-m", "benchmarks.peers", "open_spiel")
    rows = [
        [
            "OpenSpiel `BestResponsePolicy`",
            f"{peer.seconds:.2f} s",
            "",
            "",
            f"{peer.megabytes:.0f} MB",
        ]
    ]
    for flags, target in (((), 3), (("--checks", "exhaustive"), 15)):
        ours = median_of(7, "-m", "ttt", "verify", *flags)
        ratio = f"{peer.seconds / ours.seconds:.1f}"
        rows.append(
            [
                f"`{' '.join(('ttt verify', *flags))}`",
                f"{ours.seconds:.2f} s",
                ratio,
                str(target),
                f"{ours.megabytes:.0f} MB",
            ]
        )
    table(["both sides of 3x3", "time", "times as fast", "target", "memory"], *rows)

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
    main()
