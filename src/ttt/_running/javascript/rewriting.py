"""Rewrites a file for node, which runs this module for each file that it has not met before."""

import os
import sys
from pathlib import Path

import msgspec

from ttt._formats.files import decode
from ttt._running.javascript.rolls import rewrite_for_rolls
from ttt._running.javascript.syntax import is_module, parse


class Rewritten(msgspec.Struct):
    code: str
    is_module: bool


def save_rewritten(file: Path, purpose: str, saved: Path) -> None:
    source = decode(file.read_bytes())
    rewritten = Rewritten(rewrite_for_rolls(source), is_module(parse(source)))
    # Another process may look for it at any moment, and must not find half of it.
    unfinished = saved.with_suffix(f".{os.getpid()}")
    unfinished.write_bytes(msgspec.json.encode(rewritten))
    unfinished.replace(saved)


if __name__ == "__main__":
    _, file, purpose, saved = sys.argv
    save_rewritten(Path(file), purpose, Path(saved))
