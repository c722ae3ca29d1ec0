"""`ttt explain`, with and without --fix, beside `ttt verify`: python -m benchmarks.explain."""

import statistics
from pathlib import Path

from benchmarks.measure import run, table

BUGS = Path(__file__).parent.parent / "examples" / "bugs"
REFUTED = 1


def seconds(*arguments):
    return run("-m", "ttt", *arguments, exits=(REFUTED,)).seconds


def main():
    rows, explaining, fixing = [], [], []
    for bug in sorted(BUGS.glob("*.py")):
        verify = seconds("verify", bug)
        explaining.append(seconds("explain", bug) / verify)
        fixing.append(seconds("explain", bug, "--fix") / verify)
        rows.append(
            [f"`{bug.name}`", f"{verify:.1f} s", f"{explaining[-1]:.1f}", f"{fixing[-1]:.1f}"]
        )
    medians = [f"{statistics.median(ratios):.1f}" for ratios in (explaining, fixing)]
    head = ["engine", "`verify`", "`explain`, times as long", "`explain --fix`, times as long"]
    table(head, *rows, ["median", "", *medians])


if __name__ == "__main__":
    main()
