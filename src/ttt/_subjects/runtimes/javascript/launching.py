"""How node is started: as the host of a function, or to run a whole program."""

import json
import shutil
import sys
from pathlib import Path

from ttt._formats.files import decode, digest
from ttt._model.errors import BadInput
from ttt._processes.temporary import own_folder

_HOST = Path(__file__).parent / "function_host" / "main.cjs"


def _rewriter() -> dict[str, object]:
    """What `rewriter.cjs` needs to know."""
    return {
        "command": [
            sys.executable,
            "-P",
            "-m",
            "ttt._subjects.runtimes.javascript.rewriting.files",
        ],
        "cache": str(own_folder()),
    }


def preload_environment(program: Path) -> dict[str, str]:
    """What `node --require console_host.cjs program` needs in its environment."""
    imports = "import" in decode(program.read_bytes()) or program.suffix == ".mjs"
    return {"TTT_REWRITER": json.dumps(_rewriter() | {"imports": imports})}


def node_host(main: Path | None = None) -> tuple[str, ...]:
    """Given the engine's file, it is rewritten here and now, which spares node starting Python."""
    node = shutil.which("node")
    if node is None:
        raise BadInput("JavaScript needs node, which is not on PATH. Install Node.js 20 or later.")
    if main:
        _rewrite_ahead(main)
    return node, "--no-warnings", str(_HOST), json.dumps(_rewriter())


def _rewrite_ahead(main: Path) -> None:
    # Imported late, as tree-sitter would slow the start of every run.
    from ttt._subjects.runtimes.javascript.rewriting.files import save_rewritten

    saved = own_folder() / f"{digest(main)}-main.json"  # where node looks
    save_rewritten(main.read_bytes(), "main", saved)
