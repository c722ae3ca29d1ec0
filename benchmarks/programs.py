"""What playing a whole program costs, beside its own work: python -m benchmarks.programs."""

import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measure import run, table

SAMPLES = Path(__file__).parent.parent / "tests" / "samples" / "programs"
WALK = ("--checks", "exhaustive")
PYTHON, COMPILED = SAMPLES / "slow_search.py", SAMPLES / "slow_search.c"


def ask_every_line():
    """Each line as the person's moves, and the search's time on each position that it meets."""
    program = runpy.run_path(str(PYTHON))
    lines, seconds = [], {}

    def walk(board, moves):
        for cell in (cell for cell in range(9) if board[cell] == " "):
            after, line = [*board[:cell], "X", *board[cell + 1 :]], (*moves, cell)
            if not program["is_over"](after):
                began = time.process_time()
                after[program["search"](after, "O", "X")[1]] = "O"
                seconds[line] = time.process_time() - began
            if program["is_over"](after):
                lines.append(line)
            else:
                walk(after, line)

    walk([" "] * 9, ())
    return lines, seconds


def start_for_each_line(lines_file):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", COMPILED, "-o", f"{folder}/game"], check=True)
        for keys in Path(lines_file).read_text().splitlines():
            subprocess.run(f"{folder}/game", input=keys.encode(), capture_output=True, check=True)


def rows(peers, program, *flags):
    ours = run("-m", "ttt", "verify", program, "--program", *flags, every=0.2)
    for name, seconds, target in peers:
        ratio, memory = f"{ours.cpu / seconds:.2f}", f"{ours.megabytes:.0f} MB"
        yield [
            f"`{program.name}`",
            name,
            f"{seconds:.1f} s",
            f"{ours.cpu:.1f} s",
            ratio,
            target,
            memory,
        ]


def main():
    lines, seconds = ask_every_line()
    along_each = sum(
        seconds.get(line[:ply], 0) for line in lines for ply in range(1, len(line) + 1)
    )
    with tempfile.NamedTemporaryFile("w") as file:
        file.write("\n".join(" ".join(str(cell + 1) for cell in line) for line in lines))
        file.flush()
        started = run("-m", "benchmarks.programs", file.name)
    of_python = [
        ("each position of each line, summed from the next row", along_each, "2.5"),
        ("the same, asked once where lines begin alike", sum(seconds.values()), ""),
    ]
    table(
        ["program", "peer", "peer's processor time", "`ttt verify`", "ratio", "target", "memory"],
        *rows(of_python, PYTHON),
        *rows([("built, then started for each line", started.cpu, "1.5")], COMPILED),
        *rows([("the same, beside the walk alone", started.cpu, "")], COMPILED, *WALK),
    )


if __name__ == "__main__":
    if len(sys.argv) > 1:
        start_for_each_line(sys.argv[1])
    else:
        main()
