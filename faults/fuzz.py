"""Fuzzes each parser with atheris, for a bounded time, in a scratch folder.

python -m faults.fuzz [TARGET...]    such as board; by default, all of them
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import atheris

SECONDS_EACH = 10
LIMITS = [f"-max_total_time={SECONDS_EACH}", "-timeout=10", "-rss_limit_mb=2048", "-max_len=4096"]
ROOT = Path(__file__).parent.parent


def fuzz(name: str, scratch: Path) -> None:
    """libFuzzer ends the process, so each target needs one of its own."""
    with atheris.instrument_imports(include=["ttt"]):
        from faults.seeds import SEEDS, WORDS
        from faults.targets import TARGETS

    (corpus := scratch / "corpus").mkdir()
    for number, seed in enumerate(SEEDS[name]):
        (corpus / str(number)).write_bytes(seed.encode())
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
    (scratch / "words").write_text("".join(f'"{word}"\n' for word in escaped))
    files = [f"-dict={scratch / 'words'}", f"-exact_artifact_path={scratch / 'crash'}", str(corpus)]
    atheris.Setup([name, "-seed=1", *LIMITS, *files], lambda data: TARGETS[name](data, scratch))
    atheris.Fuzz()


def holds(name: str) -> bool:
    with tempfile.TemporaryDirectory(prefix="ttt-fuzz-") as scratch:
        command = [sys.executable, "-B", "-m", "faults.fuzz", "--inside", name, scratch]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
        if not done.returncode and (runs := re.search(r"Done (\d+) runs", done.stderr)):
            print(f"{name:<9} {int(runs[1]):>9,} inputs, no crash", flush=True)
            return True
        crash = Path(scratch, "crash")
        print(done.stdout[-3000:], done.stderr[-3000:], sep="\n")
        print(f"{name} crashed on {crash.read_bytes()!r}" if crash.exists() else f"{name} failed")
        return False


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["--inside"]:
        fuzz(arguments[1], Path(arguments[2]))
    from faults.targets import TARGETS  # not sooner: atheris must see ttt being imported

    if set(arguments) - set(TARGETS):
        print(f"usage: python -m faults.fuzz [{' | '.join(TARGETS)}]...", file=sys.stderr)
        return 2
    crashed = [name for name in arguments or TARGETS if not holds(name)]
    return 1 if crashed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
