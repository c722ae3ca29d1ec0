"""Installs the tests' pinned npm packages. Without npm, the tests that need them skip."""

import shutil
import subprocess
from pathlib import Path

if __name__ == "__main__" and (npm := shutil.which("npm")):
    flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run([npm, "install", *flags], cwd=Path(__file__).parent, check=True)
