"""The files of a program's folder. It may be a whole home folder, so there are limits."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

MOST_FILES = 500
MOST_MEGABYTES = 50
_NEVER_ENTERED = {"__pycache__", ".git"}
_LIBRARIES = {"node_modules", "venv", "site-packages"}


def files_in(folder: Path, first: Path | None = None) -> list[Path]:
    """Up to the limits, the nearest first. Hidden folders and libraries are left out."""
    others = (file for file in nearest_first(folder) if file != first)
    if first is None:
        return within(others, MOST_FILES, MOST_MEGABYTES)
    return [first, *within(others, MOST_FILES - 1, MOST_MEGABYTES)]


def nearest_first(folder: Path, *, whole: bool = False) -> Iterator[Path]:
    """The folder's own files, then those one folder down, and so on.

    With `whole` it also enters hidden folders, and gives the folders that are empty.
    """
    waiting = deque([folder])
    for _ in range(MOST_FILES):
        if not waiting:
            return
        entries = entries_of(current := waiting.popleft())
        if whole and not entries and os.path.isdir(current):
            yield current
        for path in entries:
            if os.path.isfile(path):
                yield path
            elif _is_worth_entering(path) and (whole or not path.name.startswith(".")):
                waiting.append(path)


def within(files: Iterable[Path], most_files: int, most_megabytes: int) -> list[Path]:
    """The first that fit. One that is too large is passed over."""
    found = []
    bytes_left = most_megabytes * 2**20
    for file in islice(files, most_files):
        with suppress(OSError):
            if (size := file.stat().st_size) <= bytes_left:
                bytes_left -= size
                found.append(file)
    return found


def entries_of(folder: Path) -> list[Path]:
    """In order. A folder that cannot be read has none."""
    try:
        return [folder / name for name in sorted(os.listdir(folder))]
    except OSError:
        return []


def holds_libraries(folder: Path) -> bool:
    return folder.name in _LIBRARIES or os.path.exists(folder / "pyvenv.cfg")


def _is_worth_entering(path: Path) -> bool:
    if path.name in _NEVER_ENTERED or os.path.islink(path):
        return False
    return os.path.isdir(path) and not holds_libraries(path)
