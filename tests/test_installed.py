"""ttt works when it is installed from a local git URL and run outside the checkout."""

import subprocess
import sys

import pytest

from tests.support import ENGINES, ROOT, need, need_program


@pytest.mark.full
def test_from_a_git_url(workdir):
    need_program("git")
    need((ROOT / ".git").exists(), "a git checkout")
    subprocess.run([sys.executable, "-m", "venv", "env"], check=True)
    subprocess.run(["env/bin/pip", "install", "--quiet", f"git+{ROOT.as_uri()}"], check=True)
    for engine, exit_code in (("minimax", 0), (ENGINES / "greedy.py", 1)):
        shards = ["env/bin/pytest", "--pyargs", "ttt.shards", "-n", "2", f"--ttt-engine={engine}"]
        assert subprocess.run(["env/bin/ttt", "verify", engine]).returncode == exit_code
        assert subprocess.run(shards).returncode == exit_code
