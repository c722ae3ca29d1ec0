"""`pytest --pyargs ttt.shards` and its `--ttt-*` flags, from a folder outside the project."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest


def run_shards(flags):
    command = [sys.executable, "-m", "pytest", "--pyargs", "ttt.shards", *shlex.split(flags)]
    return subprocess.run(command, capture_output=True, text=True)


def saved_result():
    return json.loads(Path("proof/result.json").read_text(encoding="utf-8"))


@pytest.mark.full
def test_a_proved_engine_passes_under_xdist(cli):
    # The engine's moves are legal only if both the option and the calling flags arrive.
    calling = ["board=flat", "empty= ", "marks=X,O", "plays=O", "args=board", "answer=cell1"]
    flags = shlex.join(f"--ttt-call={each}" for each in calling)
    done = run_shards(
        f"-n 1 --ttt-engine=styles.py:counts_from --ttt-option first=1 {flags} "
        "--ttt-game=2x2:2 --ttt-side=X --ttt-timeout=30 --ttt-max-memory=4000 --ttt-out=proof"
    )
    assert done.returncode == 0, done.stdout
    result = saved_result()
    assert (result["verdict"], result["game"], list(result["sides"])) == ("proved", "2x2:2", ["X"])
    assert cli("check proof").code == 0


def test_a_refuted_program_fails(program):
    done = run_shards(f"-v --ttt-cmd={program('first')} --ttt-game=3x1:2 --ttt-out=proof")
    assert (done.returncode, saved_result()["verdict"]) == (1, "refuted")
    assert "as-O-opponent-opens-1" in done.stdout
