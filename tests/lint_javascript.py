"""Lints ttt's own JavaScript and checks its format. `--write` mends what it can."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
BIOME = ROOT / "tests" / "node_modules" / "@biomejs" / "biome" / "bin" / "biome"

if __name__ == "__main__":
    command = ["node", BIOME, "check", "--error-on-warnings", *sys.argv[1:]]
    sys.exit(subprocess.run(command, cwd=ROOT, check=False).returncode)
