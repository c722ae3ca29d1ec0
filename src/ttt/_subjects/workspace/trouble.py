"""Tells a crash that came of a file, and so may be the fault of where ttt ran the program."""

import re

from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_runs import NeededAFile
from ttt._model.text import one_line

# In the words of C's library, which most languages pass on, and of node, Java and SQLite.
_FILE_ERROR = re.compile(
    r"(?im)^.*(no such file|read-only file system|permission denied|no space left|cross-device"
    r"|value too large|EOVERFLOW|cannot find module|(FileNotFound|NoSuchFile|AccessDenied)E"
    r"|unable to open database).*$"
)


FILE_ADVICE = (
    "Check that the file is there. If it is, docs/files.md tells where ttt starts an engine, and "
    "what it can do with files there"
)


def file_trouble_in(error: str) -> Obstacle | None:
    """It quotes the line of the error that names the file."""
    lines = (match[0] for match in _FILE_ERROR.finditer(error))
    said = next((line for line in lines if not re.match(r"\s+(except|raise)\b", line)), None)
    return NeededAFile(one_line(said.strip(), 300)) if said else None
