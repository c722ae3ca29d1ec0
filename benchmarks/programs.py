"""A console game under ttt, beside a bare loop: python -m benchmarks.programs [NAME ...].

The bare loop knows the keys, and plays the same games in the cheapest way that its language has.
ttt's start-up is its imports, and building the program. Finding how to play is not part of it.
"""

import resource
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import run, table
from ttt._model.arguments import EngineArguments
from ttt._model.settings import Settings
from ttt._subjects.choosing import candidates_for
from ttt._subjects.drivers import open_screen

ROOT = Path(__file__).parent.parent
BARE, SAMPLES = ROOT / "benchmarks" / "bare", ROOT / "tests" / "samples" / "programs"
LINES = 681  # of a search that is blind to depth, as O


def every_line():
    """The person's cells in each game. All the samples without chance search alike."""
    program = runpy.run_path(str(SAMPLES / "slow_search.py"))

    def lines_from(board, cells):
        for cell in (cell for cell in range(9) if board[cell] == " "):
            after = [*board[:cell], "X", *board[cell + 1 :]]
            if not program["is_over"](after):
                after[program["search"](after, "O", "X")[1]] = "O"
            if program["is_over"](after):
                yield (*cells, cell)
            else:
                yield from lines_from(after, (*cells, cell))

    return lines_from([" "] * 9, ())


def keys_file(folder, first_keys, keys_for):
    games = (" ".join([*first_keys, *map(keys_for, line)]) for line in every_line())
    (folder / "keys").write_text("\n".join(games))
    return folder / "keys"


def for_python(program, folder):
    return [sys.executable, BARE / "loop.py", program]


def for_node(program, folder):
    return ["node", BARE / "loop.cjs", program, keys_file(folder, [], lambda cell: f"{cell + 1}")]


def for_java(program, folder):
    subprocess.run(["javac", "-d", folder, program, BARE / "Loop.java"], check=True)
    keys = keys_file(folder, ["Sam"], lambda cell: f"{cell // 3 + 1} {cell % 3 + 1}")
    quickly = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    return ["java", *quickly, "-cp", folder, "Loop", folder, program.stem, keys]


def for_c(program, folder):
    flags = ["-O1", "-w", "-Wl,--wrap=__isoc99_scanf", "-o", folder / "game"]
    subprocess.run(["cc", program, BARE / "loop.c", *flags], check=True)
    return [folder / "game"]


PROGRAMS = {
    "python": (SAMPLES / "slow_search.py", for_python, LINES),
    "ties": (SAMPLES / "random_ties.py", for_python, 40_480),
    "node": (SAMPLES / "slow_search.js", for_node, LINES),
    "java": (ROOT / "examples" / "programs" / "TwoPrompts.java", for_java, LINES),
    "c": (SAMPLES / "slow_search.c", for_c, LINES),
}


def bare_seconds(command, games):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert done.stderr == b"." * games, f"it played {len(done.stderr)} games"
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def row(program, bare_command, games):
    with tempfile.TemporaryDirectory() as folder:
        bare = bare_seconds(bare_command(program, Path(folder)), games)
    building = run("-m", "benchmarks.programs", "--only-build", program)
    start_up = building.cpu + run("-c", "import hypothesis.strategies, z3").cpu
    whole = run("-m", "ttt", "verify", program, every=0.5)
    times = (f"{seconds:.1f} s" for seconds in (bare, whole.cpu, start_up))
    ratio = (whole.cpu - start_up) / bare
    return [
        f"`{program.name}`",
        f"{games:,}",
        *times,
        f"{ratio:.1f}",
        f"{whole.seconds:.0f} s",
        f"{whole.megabytes:.0f} MB",
    ]


def only_build(program):
    arguments = EngineArguments(program, program=True)
    open_screen(candidates_for(arguments, None, Settings()).program, arguments).close()


if __name__ == "__main__" and "--only-build" in sys.argv:
    only_build(sys.argv[-1])
elif __name__ == "__main__":
    table(
        ["program", "games", "bare loop", "ttt", "its start-up", "ratio", "by the clock", "memory"],
        *(row(*PROGRAMS[name]) for name in sys.argv[1:] or PROGRAMS),
    )
