"""What claims cost, beside `never-loses`: python -m benchmarks.claims."""

from unittest import mock

import ttt
from benchmarks.measure import ENGINES, run, table
from benchmarks.programs import PROGRAMS
from ttt._model.claims import ABOUT_MOVES
from ttt._processes.this_process import processor_seconds
from ttt._verifying import run as verifier

WALKS = [("minimax", "3x3:3"), ("any-best", "3x3:3"), ("minimax", "4x3:3"), ("search", "4x4:4")]
REPEATS = 3


def walk_row(engine, game):
    """A side that 4x3:3 cannot hold, or that takes `search` minutes, is left out."""
    side = "both" if game == "3x3:3" else "X"
    walk = ("-m", "ttt", "verify", engine, "--game", game, "--side", side, "--checks", "exhaustive")
    every_claim = [f"--claim={name}" for name in ABOUT_MOVES]
    one, every = (
        min(run(*walk, *flags, exits=(0, 1)).cpu for _ in range(1 if "4x4" in game else REPEATS))
        for flags in ([], every_claim)
    )
    return [f"`{engine}` on {game}", f"{one:.2f} s", f"{every:.2f} s", f"{every / one:.2f}"]


def rules_row(program):
    judge_rules, spent = verifier.judge_rules, []

    def timed(*arguments):
        before = processor_seconds()
        claims = judge_rules(*arguments)
        spent.append(processor_seconds() - before)
        return claims

    before = processor_seconds()
    with mock.patch.object(verifier, "judge_rules", timed):
        ttt.verify(program)
    rest = processor_seconds() - before - sum(spent)
    return [f"`{program.name}`", f"{rest:.1f} s", f"{sum(spent):.2f} s", f"{sum(spent) / rest:.0%}"]


if __name__ == "__main__":
    table(
        ["the walk", "`never-loses`", f"all {len(ABOUT_MOVES)} claims", "ratio (target 1.5)"],
        *(walk_row(*each) for each in WALKS),
    )
    consoles = [PROGRAMS[name][0] for name in ("python", "node", "c")]
    table(
        ["program", "the rest of the run", "the rules, not named", "share (target 20%)"],
        *map(rules_row, [*consoles, ENGINES.parent / "programs" / "window_pixels.py"]),
    )
