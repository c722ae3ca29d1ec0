"""The memory limit holds while ttt is only waiting for a process."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from tests.support import ROOT, first_in_ci, quick
from tests.workspaces import lay_out

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they need ulimit and overlays")

EATS = "kept = []\nwhile True: kept.append(bytearray(b'x') * 10**7)"
EATS_IN_A_MOVE = ROOT / "tests" / "cases" / "files" / "eats_memory.py"


@pytest.mark.parametrize(
    "engine",
    first_in_ci([EATS_IN_A_MOVE], ["at_import.py"], ["program.py"], ["--cmd", "sh eats.sh"]),
)
def test_a_fast_allocator_is_stopped_near_the_limit(workdir, engine):
    files = {"at_import.py": EATS, "program.py": f"input()\n{EATS}"}
    lay_out(workdir, {**files, "eats.sh": f"{sys.executable} at_import.py; exit 1"})
    command = [sys.executable, "-m", "ttt", "verify", *engine]
    limited = ["sh", "-c", 'ulimit -v 4000000; exec "$@" --max-memory 300', "sh", *command]
    with subprocess.Popen(limited, stdout=subprocess.PIPE, text=True) as process:
        peak = 0
        while process.poll() is None:
            with suppress(psutil.Error):
                family = psutil.Process(process.pid).children(recursive=True)
                peak = max(peak, *(each.memory_info().rss / 2**20 for each in family), 0)
            time.sleep(0.01)
        said = " ".join(process.stdout.read().split())
    assert (process.returncode, "memory limit of 300 MB was reached" in said) == (4, True)
    assert peak < 900


@pytest.mark.usefixtures("overlays")
def test_what_an_overlay_keeps_in_memory_counts_towards_the_limit(tmp_path):
    code = "with open('log', 'wb') as log:\n    while True: log.write(bytes(2**20))"
    side = quick(lay_out(tmp_path, {"a.py": code}) / "a.py", max_memory=200).sides["O"]
    assert "memory limit of 200 MB" in side.reason
