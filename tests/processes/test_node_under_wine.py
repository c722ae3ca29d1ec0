"""Console games for node on a real Windows node, under Wine."""

import pytest

from tests.processes.test_under_wine import QUICK, windows, windows_path  # noqa: F401 (a fixture)
from tests.program_writer import COUNTS
from tests.support import SAMPLES

pytestmark = pytest.mark.full

AS_A_MODULE = 'import readline from "node:readline";'


@pytest.mark.parametrize("name", ["game.cjs", "game.mjs"])
def test_a_node_game_gets_its_counts(windows, workdir, name):  # noqa: F811
    source = (SAMPLES / "programs" / "corners.js").read_text().replace("[0, 2, 6, 8]", "[0]")
    if name.endswith(".mjs"):
        source = source.replace('const readline = require("readline");', AS_A_MODULE)
    (workdir / name).write_text(source)
    counts = windows.counts(windows_path(workdir / name), "--menu", "y", *QUICK, "--jobs", "1")
    assert counts == [[*COUNTS["first-free"]["X"], 0]]
