"""The files of a program's folder. It may be a whole home folder, so there are limits."""

import os
from collections import deque
from contextlib import suppress
from pathlib import Path

MOST_FILES = 500
MOST_MEGABYTES = 50
_LEFT_OUT = {"__pycache__", "node_modules", "venv", "site-packages"}


def files_in(folder: Path, first: Path | None = None) -> list[Path]:
    """Up to the limits, the nearest first. Hidden folders and libraries are left out."""
    found = [first] if first else []
    bytes_left = MOST_MEGABYTES * 2**20
    waiting = deque([folder])
    for _ in range(MOST_FILES):
        if not waiting or len(found) >= MOST_FILES:
            break
        with suppress(OSError):
            for path in sorted(waiting.popleft().iterdir()):
                if os.path.isfile(path) and path != first and path.stat().st_size <= bytes_left:
                    bytes_left -= path.stat().st_size
                    found.append(path)
                elif _is_worth_entering(path):
                    waiting.append(path)
    return found[:MOST_FILES]


def _is_worth_entering(path: Path) -> bool:
    if path.name.startswith(".") or path.name in _LEFT_OUT or os.path.islink(path):
        return False
    return os.path.isdir(path) and not os.path.exists(path / "pyvenv.cfg")
