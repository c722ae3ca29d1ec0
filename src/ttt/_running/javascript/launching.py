"""How node is started: as the host of a function, or to run a whole program."""

import json
import shutil
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from ttt._formats.files import decode
from ttt._model.errors import BadInput

PRELOAD = Path(__file__).with_name("preload.cjs")


@cache
def _rewritten_files() -> TemporaryDirectory[str]:
    """Shared by every node process of a run, and removed when Python exits."""
    return TemporaryDirectory(prefix="ttt-javascript-", ignore_cleanup_errors=True)


def preload_environment(program: Path) -> dict[str, str]:
    """What `node --require PRELOAD program` needs in its environment."""
    settings = {
        "command": [sys.executable, "-P", "-m", "ttt._running.javascript.rewriting"],
        "cache": _rewritten_files().name,
        "imports": "import" in decode(program.read_bytes()) or program.suffix == ".mjs",
    }
    return {"TTT_REWRITER": json.dumps(settings)}


def node_host() -> tuple[str, ...]:
    if not (node := shutil.which("node")):
        raise BadInput("JavaScript needs node, which is not on PATH. Install Node.js 20 or later.")
    # Node's own parser is internal, and ES modules can be rewritten only through `vm`.
    flags = ("--expose-internals", "--experimental-vm-modules", "--no-warnings")
    return node, *flags, str(Path(__file__).parents[1] / "node_host" / "main.cjs")
