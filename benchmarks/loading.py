"""What ttt adds to an engine's own time, and what a refusal costs: python -m benchmarks.loading."""

from benchmarks.measure import ENGINES, run, table

SLOW = ENGINES / "course_style.py"
TESTS = ENGINES.parent.parent / "tests"
READ = ("course_style.py", "always_x.py", "keypad_rules.py", "global_board.py", "page_script.js")
REFUSED = (
    "cases/only_a_prompt.py",
    "cases/level_menu.js",
    "styles/own_state_class.py",
    "styles/es_module_options_object.mjs",
)
LOAD = (
    "import sys; from ttt._subjects.functions.loading.load import load, EngineArguments; "
    "load(EngineArguments(sys.argv[1], function=True))"
)


def main():
    once = run("-m", "benchmarks.peers", "ask_once", SLOW)
    ours = run("-m", "ttt", "verify", SLOW, "--function", "--jobs", 1)
    table(
        ["`course_style.py`", "processor time", "ratio"],
        ["each reachable position asked once", f"{once.cpu:.1f} s", ""],
        ["`ttt verify`", f"{ours.cpu:.1f} s", f"{ours.cpu / once.cpu:.2f}"],
    )
    table(
        ["finding the call, the engine's own time included", "processor time"],
        *([f"`{name}`", f"{run('-c', LOAD, ENGINES / name).cpu:.1f} s"] for name in READ),
    )
    refusals = {
        name: run("-m", "ttt", "verify", TESTS / name, "--function", exits=(2,)) for name in REFUSED
    }
    table(
        ["a refusal", "processor time"],
        *([f"`{name}`", f"{cost.cpu:.1f} s"] for name, cost in refusals.items()),
    )


if __name__ == "__main__":
    main()
