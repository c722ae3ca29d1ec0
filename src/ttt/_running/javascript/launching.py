"""The command that starts the JavaScript host."""

import shutil
from pathlib import Path

from ttt._model.errors import BadInput


def node_host() -> tuple[str, ...]:
    if not (node := shutil.which("node")):
        raise BadInput("JavaScript needs node, which is not on PATH. Install Node.js 20 or later.")
    # Node's own parser is internal, and ES modules can be rewritten only through `vm`.
    flags = ("--expose-internals", "--experimental-vm-modules", "--no-warnings")
    return node, *flags, str(Path(__file__).parents[1] / "node_host" / "main.cjs")
