"""Installs the lowest version of each dependency that pyproject.toml allows."""

import subprocess
import sys
import tomllib
from pathlib import Path

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())
    lowest = [each.replace(">=", "==", 1) for each in project["project"]["dependencies"]]
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", *lowest], check=True)
