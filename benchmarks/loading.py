"""What ttt adds to a slow engine's own time: python -m benchmarks.loading."""

from benchmarks.measure import ENGINES, median_of, run, table

SLOW = ENGINES / "course_style.py"
LOAD = "import sys; from ttt._loading.load import load, EngineArguments as A; load(A(sys.argv[1]))"


def main():
    once = run("-m", "benchmarks.peers", "ask_once", SLOW)
    ours = run("-m", "ttt", "verify", SLOW, every=0.2)
    table(
        ["`course_style.py`", "processor time", "ratio", "target", "memory"],
        ["each reachable position asked once", f"{once.cpu:.1f} s", "", "", ""],
        [
            "`ttt verify`",
            f"{ours.cpu:.1f} s",
            f"{ours.cpu / once.cpu:.2f}",
            "2.5",
            f"{ours.megabytes:.0f} MB",
        ],
    )
    files = (
        "course_style.py",
        "always_x.py",
        "keypad_rules.py",
        "global_board.py",
        "page_script.js",
    )
    rows = (
        [f"`{name}`", f"{median_of(3, '-c', LOAD, ENGINES / name).seconds:.2f} s", "2 s"]
        for name in files
    )
    table(["finding the convention, the engine's own time included", "time", "target"], *rows)


if __name__ == "__main__":
    main()
