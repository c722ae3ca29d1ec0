"""How node is started: as the host of a function, or of a console game."""

import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from ttt._formats.files import digest
from ttt._model.errors import BadInput
from ttt._processes.temporary import own_folder

_REWRITE = (sys.executable, "-P", "-m", "ttt._subjects.runtimes.javascript.rewriting.files")


def _rewriter(**more: str) -> str:
    """What `rewriter.cjs` needs to know."""
    return json.dumps({"command": _REWRITE, "cache": str(own_folder()), **more})


def node_host(main: Path | None = None) -> tuple[str, ...]:
    """Given the engine's file, it is rewritten here and now, which spares node starting Python."""
    command = _command("function_host")
    if main:
        _rewrite_ahead(main, "main")
    return *command, _rewriter()


def console_host(sources: Sequence[Path]) -> tuple[Sequence[str], dict[str, str]]:
    """Its command and its environment. The first of the sources is the program."""
    command = _command("console_host")
    for file in sources:
        _rewrite_ahead(file, "rolls")
    return command, {
        "TTT_REWRITER": _rewriter(program=str(sources[0].resolve())),
        "TERM": "xterm",
        "NODE_EXTRA_CA_CERTS": "",  # to read them would triple the time of each start
    }


def find_node() -> str:
    node = shutil.which("node")
    if node is None:
        raise BadInput("JavaScript needs node, which is not on PATH. Install Node.js 20 or later.")
    return node


def _command(host: str) -> tuple[str, ...]:
    return find_node(), "--no-warnings", str(Path(__file__).parent / host / "main.cjs")


def _rewrite_ahead(file: Path, purpose: str) -> None:
    # Imported late, as tree-sitter would slow the start of every run.
    from ttt._subjects.runtimes.javascript.rewriting.files import save_rewritten

    saved = own_folder() / f"{digest(file)}-{purpose}.json"  # where node looks
    save_rewritten(file.read_bytes(), purpose, saved)
