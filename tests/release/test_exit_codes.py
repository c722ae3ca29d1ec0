"""What each exit code means."""

import io
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

WALK = "--side X --checks exhaustive"
# On 2x2:2 an engine of either kind is proved as X. This limit leaves a random one inconclusive.
FEW_RERUNS = f"--game 2x2:2 --max-reruns 1 {WALK}"


@pytest.mark.parametrize(
    "command",
    [
        f"verify --game 3x1:2 --from start {WALK}",
        f"verify --game 3x1:2 --shard 1/2 {WALK}",
        "verify --game 3x1:2 --side X --checks z3",
        "replay minimax --side O --moves 0,4,8,2,6,7,3",
        "solve XXXOO....",
        "tree [1,2]",
    ],
)
def test_0_is_success(cli, command):
    assert cli(command).code == 0


@pytest.mark.parametrize(
    "command",
    [
        f"verify first-free {WALK}",
        f"verify first-free --shard 1/2 {WALK}",
        "replay first-free --side O --moves 0,1,3,2,6",
        "replay first-free --moves 0,1,3,2,6 --seed 3",
        "replay first-free --side O --start XO.X..... --moves 2,6",
        "play crash.py --as O",
    ],
)
def test_1_is_refuted(cli, command):
    assert cli(command).code == 1


@pytest.mark.parametrize(
    "command",
    [
        "no-such-command",
        "verify --no-such-flag",
        "verify missing.py",
        "verify native.py:missing",
        "verify --game three",
        "verify --game 7x7:4",
        "verify --game 4x4 --from any",
        "verify --side Z",
        "verify --checks guess",
        "verify --shard 0/2",
        "verify --shard 3/2",
        "verify --shard 1/10001",
        "verify --jobs 257",
        "verify --option no-equals-sign",
        "replay",
        "replay --moves 0,0",
        "replay --moves 0 --draws nonsense",
        "check missing",
        "merge missing",
        "solve XXX......",
        "solve --game 16x15:5",
        "tree []",
        "tree [1,2,3] --branching 2",
        "play --as Z",
        "learn",
        "learn --out learner.json --games 1000001",
    ],
)
def test_2_is_bad_input(cli, command):
    run = cli(command)
    assert run.code == 2
    assert run.stderr


def test_3_is_a_fault_in_ttt(cli, monkeypatch):
    class BrokenOutput(io.StringIO):
        def write(self, text):
            raise RuntimeError("an error that ttt cannot expect")

    monkeypatch.delenv("TTT_DEBUG", raising=False)
    plain = cli("solve", stdout=BrokenOutput())
    monkeypatch.setenv("TTT_DEBUG", "1")
    debug = cli("solve", stdout=BrokenOutput())
    assert (plain.code, debug.code) == (3, 3)
    assert "Traceback" not in plain.stderr
    assert "Traceback" in debug.stderr


@pytest.mark.parametrize(
    "command",
    [
        "verify --game 3x1:2 --side X --checks games",
        f"verify hang.py --timeout 0.1 {WALK}",
        f"verify coin.py {FEW_RERUNS}",
        "play hang.py --as O --timeout 0.1",
        "solve --game 7x4:4 --max-seconds 0.001",
        "solve --game 7x4:4 --max-memory 1",
        "learn --game 3x1:2 --games 0 --until-proved --max-rounds 1 --out learner.json",
    ],
)
def test_4_is_inconclusive(cli, command):
    assert cli(command).code == 4


def test_130_is_interrupted():
    command = [sys.executable, "-m", "ttt", "verify", "hang.py", "--timeout", "20"]
    with subprocess.Popen(command) as process:
        while not Path("asked").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130


@pytest.mark.full
@pytest.mark.parametrize(
    ("engines", "code"),
    [
        ("missing.py crash.py", 1),
        ("coin.py missing.py", 2),
        ("minimax coin.py", 4),
    ],
)
def test_several_engines_exit_with_the_first_of_1_2_4_0(cli, engines, code):
    assert cli(f"verify {engines} {FEW_RERUNS}").code == code
