"""Helpers for the tests."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
ENGINES = ROOT / "examples" / "engines"
SAMPLES = ROOT / "tests" / "samples"


def run(*arguments, **how):
    """Run the command line as a user would."""
    command = [sys.executable, "-m", "ttt", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **how)
    assert "a fault in ttt" not in done.stderr, done.stderr
    return done


def run_json(*arguments, **how):
    done = run(*arguments, "--json", **how)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


def need(found, what):
    """Skip where a tool is missing, except in CI, which must have it."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


def need_program(*names):
    return need(next(filter(None, map(shutil.which, names)), None), names[0])
