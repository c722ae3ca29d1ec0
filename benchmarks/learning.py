"""Training and teaching beside a plain loop of random games: python -m benchmarks.learning."""

import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from ttt import engine
from ttt._cli.commands.learn import MAX_ROUNDS
from ttt._learning.teacher import teach
from ttt._learning.training import Training
from ttt._players.learner.player import Learner

GAMES, SEEDS = 10_000, 5
STEPS = {
    "plain": "a plain loop that only plays the games",
    "training": "training",
    "teaching": "the teaching loop, both sides",
    "learn": "all of `ttt learn`",
    "until-proved": "all of `ttt learn --until-proved`",
}


def plain_loop(seed):
    chance = random.Random(seed)
    for _ in range(GAMES):
        board = "." * 9
        while not engine.is_over(board):
            board = engine.play(board, chance.choice(engine.free_cells(board)))


def train(seed):
    training = Training(engine.CLASSIC, seed)
    training.play_until(GAMES)
    return Learner(training.game, training.patterns)


def teach_both_sides(learner):
    for side in "XO":
        assert teach(learner, side, MAX_ROUNDS).ending == "no-losing-line"


def timed(work, *arguments):
    started = time.process_time()
    result = work(*arguments)
    return time.process_time() - started, result


def resident_bytes(process):
    try:
        return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
    except psutil.NoSuchProcess:
        return 0


def whole_command(seed, *flags):
    """CPU seconds and the sampled peak of memory, each summed over all of its processes."""
    before, peak = resource.getrusage(resource.RUSAGE_CHILDREN), 0
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["learn", "--out", Path(folder) / "a.json", f"--seed={seed}", *flags]
        process = psutil.Popen([sys.executable, "-m", "ttt", *arguments], stdout=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, resident_bytes(process))
            time.sleep(0.02)
    assert process.returncode == 0
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, peak


def measure(seed):
    seconds, peaks = {}, {}
    seconds["plain"], _ = timed(plain_loop, seed)
    seconds["training"], learner = timed(train, seed)
    seconds["teaching"], _ = timed(teach_both_sides, learner)
    seconds["learn"], peaks["learn"] = whole_command(seed)
    seconds["until-proved"], peaks["until-proved"] = whole_command(seed, "--until-proved")
    return seconds, peaks


def main(seeds=SEEDS):
    times, peaks = zip(*map(measure, range(max(seeds, 1))), strict=True)
    print("| step | CPU, median | ratio, median (worst) | target | peak memory |")
    print("|---|--:|--:|--:|--:|")
    for step, name in STEPS.items():
        base, limit = ("plain", 3) if step in ("plain", "training") else ("training", 30)
        ratios = [seconds[step] / seconds[base] for seconds in times]
        cells = [
            name,
            f"{statistics.median(seconds[step] for seconds in times):.2f} s",
            f"{statistics.median(ratios):.1f} ({max(ratios):.1f}) x {base}" if step != base else "",
            f"{limit} x" if step in ("training", "until-proved") else "",
            f"{max(peak[step] for peak in peaks) / 2**20:.0f} MB" if step in peaks[0] else "",
        ]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
