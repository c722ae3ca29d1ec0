"""Checking strategies beside the walk that recorded them: python -m benchmarks.checking."""

import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

from benchmarks.measure import ENGINES, table
from ttt import checker
from ttt._checks.exhaustive import Walk
from ttt._formats.strategy import strategy_text
from ttt._model.arguments import EngineArguments
from ttt._model.game import parse_game
from ttt._subjects.functions.loading.load import load


def measured(engine, game, side, path):
    loaded = load(EngineArguments(engine), game)
    with loaded.pool(0) as pool:
        pool.runners[0].child.loaded()  # starting the engine is not part of the walk
        began = time.perf_counter()
        walk = Walk(game, side).run(partial(pool.answers, side))
        walking = time.perf_counter() - began
    moves = ((board, answer.cells) for board, answer in walk.strategy.entries())
    path.write_text("".join(strategy_text(game, side, moves)))
    began = time.perf_counter()
    entries = checker.check(checker.read(path)).positions
    checking = time.perf_counter() - began
    tracemalloc.start()
    checker.check(checker.read(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    name = f"`{Path(engine).name}`, {game}, {side}"
    times = (f"{walking * 1000:,.0f} ms", f"{checking * 1000:,.1f} ms", f"{checking / walking:.2f}")
    return [name, f"{entries:,}", *times, f"{peak / entries:.0f}"]


def main():
    cases = (("minimax", "3x3:3"), (str(ENGINES / "greedy.py"), "4x4:4"))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "strategy.txt"
        rows = [
            measured(engine, parse_game(game), side, path)
            for engine, game in cases
            for side in "XO"
        ]
    table(["strategy", "entries", "walk", "check", "ratio", "bytes an entry"], *rows)


if __name__ == "__main__":
    main()
