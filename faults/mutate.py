"""Mutates the code that a verdict rests on, in a scratch copy, and counts what the tests kill.

python -m faults.mutate [FILE...]    such as engine.py; by default, all of them

Each file in `mutated/` names a source file and its tests, and explains the mutants that survive,
by the text of their line. "+ #2 -> -" changes the second + on the line.
"""

import io
import os
import shutil
import sys
import tempfile
import time
import tomllib
from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

from faults.mutants import Mutant, mutants_of
from faults.trial import Trials

ROOT = Path(__file__).parent.parent
FLOOR = 0.95
OPTIONS = ["-q", "--assert=plain", "--capture=sys", "-p", "no:cacheprovider"]


class Target(NamedTuple):
    source: str
    tests: str
    survivors: Sequence[dict]
    importers: Sequence[str] = ()  # modules under test that import names from the source


def read_targets() -> dict[str, Target]:
    paths = sorted((ROOT / "faults" / "mutated").glob("*.toml"))
    targets = (Target(**tomllib.loads(path.read_text("utf-8"))) for path in paths)
    return {target.source: target for target in targets}


TARGETS = read_targets()


class Score(NamedTuple):
    total: int
    timed_out: int
    survivors: list[Mutant]


def copy_project(scratch: Path) -> None:
    unwanted = shutil.ignore_patterns("__pycache__", "node_modules")
    shutil.copytree(ROOT / "src" / "ttt", scratch / "ttt", ignore=unwanted)
    shutil.copytree(ROOT / "tests", scratch / "tests", ignore=unwanted)
    (scratch / "tests" / "conftest.py").unlink(missing_ok=True)  # it loads all of ttt, for nothing
    for name in ("conftest.py", "pyproject.toml"):
        shutil.copy(ROOT / name, scratch)


def try_mutants(scratch: Path, name: str) -> Score:
    """Takes over its process, which from here on imports `ttt` from the copy."""
    os.chdir(scratch)
    sys.path.insert(0, str(scratch))
    sys.dont_write_bytecode = True
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    mutants = mutants_of((scratch / "ttt" / name).read_text("utf-8"))
    module = "ttt." + name.removesuffix(".py").replace("/", ".")
    trials = Trials([module, *TARGETS[name].importers], [mutant.source for mutant in mutants])
    with redirect_stdout(io.StringIO()) as said:
        code = pytest.main(
            [TARGETS[name].tests, *OPTIONS, f"--basetemp={scratch / 'temp'}"], [trials]
        )
    if code:
        sys.exit(f"{said.getvalue()}Cannot try the mutants of {name}.")
    survivors = [m for m, fate in zip(mutants, trials.fates, strict=True) if fate == "survived"]
    return Score(len(mutants), trials.fates.count("timed out"), survivors)


def explained(name: str) -> dict[tuple[str, str], str]:
    """The kind of each listed survivor, by the text of its line and its change."""
    return {
        (entry["line"], change): entry["kind"]
        for entry in TARGETS[name].survivors
        for change in entry["changes"]
        if entry["why"]
    }


def report(name: str, score: Score) -> Counter[str]:
    """Print one file's figures, and return its survivors by kind."""
    listed, strangers = explained(name), defaultdict(list)
    killed = score.total - len(score.survivors)
    print(f"{name:<24} {killed:>5}/{score.total:<5} killed ({score.timed_out} by the time limit)")
    for mutant in score.survivors:
        if (mutant.line, mutant.change) not in listed:
            strangers[mutant.number, mutant.line].append(mutant.change)
    for (number, line), changes in strangers.items():
        print(f"  unexplained, line {number}: {line}\n    {changes}")
    alive = [(mutant.line, mutant.change) for mutant in score.survivors]
    for line, change in sorted(listed.keys() - set(alive)):
        print(f"  listed, but no longer a survivor: {change} in {line}")
    sys.stdout.flush()
    return Counter(listed.get(key, "unexplained") for key in alive)


def main(names: list[str]) -> int:
    if set(names) - set(TARGETS):
        print(f"usage: python -m faults.mutate [{' | '.join(TARGETS)}]...", file=sys.stderr)
        return 2
    began, total, kinds = time.monotonic(), 0, Counter[str]()
    with tempfile.TemporaryDirectory(prefix="ttt-mutants-") as scratch:
        copy_project(Path(scratch))
        for name in names or TARGETS:
            with ProcessPoolExecutor(1) as fresh:
                score = fresh.submit(try_mutants, Path(scratch), name).result()
            total, kinds = total + score.total, kinds + report(name, score)
    killed = total - kinds.total()
    print(f"{killed}/{total} killed: {killed / total:.1%}, in {time.monotonic() - began:.0f} s")
    print("Survivors:", ", ".join(f"{n} {kind}" for kind, n in kinds.most_common()) or "none")
    if too_few := not names and killed < FLOOR * total:
        print(f"Failed: that is under {FLOOR:.0%}.")
    if kinds["unexplained"]:
        print("Failed: kill each unexplained survivor, or explain it in faults/mutated/.")
    return int(too_few or kinds["unexplained"] > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
