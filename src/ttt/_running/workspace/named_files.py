"""The files that an engine's source seems to name. It is a guess, and no verdict reads it."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from ttt._running.folders import within

# Between quotes or the zero bytes of a compiled program, and after any part such as `%s/` or `~/`.
_STRING = re.compile(rb"""(?:["'\0]|(?:%s|[~}"'])/)([\w.][\w. /\\-]{1,200}\w)(?=["'`\0])""")
_CODE = (".py", ".js", ".mjs", ".cjs", ".h", ".hpp")
_MOST_FILES_READ, _MOST_MEGABYTES_READ = 100, 20


def paths_named_in(sources: Iterable[Path], folders: Iterable[Path]) -> list[Path]:
    """Those that exist, seen from any of the folders."""
    names = _names_in(sources)
    paths = (os.path.normpath(folder / name) for folder in folders for name in names)
    return [Path(path) for path in paths if os.path.exists(path)]


def starting_folder(folder: Path, sources: Iterable[Path]) -> Path:
    """Where its author would start it. As a rule that is its own folder.

    But `python src/game.py` may read `data/book.txt`. So it is the current folder, if that is above
    its own, and only from there can the files be found that it names.
    """
    here = Path.cwd()
    if here not in folder.absolute().parents:
        return folder
    names = [name for name in _names_in(sources) if not name.endswith(_CODE)]
    found_here, found_beside = (
        {name for name in names if os.path.exists(place / name)} for place in (here, folder)
    )
    return here if found_beside < found_here else folder


def _names_in(sources: Iterable[Path]) -> list[str]:
    readable = (file for file in sources if os.access(file, os.R_OK))
    files = within(readable, _MOST_FILES_READ, _MOST_MEGABYTES_READ)
    return sorted({name.decode() for file in files for name in _STRING.findall(file.read_bytes())})
