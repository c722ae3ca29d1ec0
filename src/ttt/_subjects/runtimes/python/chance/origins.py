"""Tells the engine's own code from that of Python, of libraries and of ttt."""

import linecache
import os
import re
import sys
import traceback
from functools import cache
from types import FrameType

from ttt._subjects.workspace.inside.entering import in_users_terms

_TTT = __file__.rpartition("_subjects")[0]
ADAPTER = "<adapter>"  # in the place of a file's name
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
# These show what they are given, and hand none of it back.
_DISPLAY_LIBRARIES = ("logging", "pprint", "tqdm", "rich", "loguru", "structlog", "coverage")
_claimed: list[str] = []


def claim(root: str) -> None:
    """Count an installed file or package as the engine's own."""
    if is_library(root):
        _claimed.append(root)
        is_own.cache_clear()


@cache
def is_own(filename: str) -> bool:
    if filename.startswith((_TTT, "<frozen")):
        return False
    return filename.startswith(tuple(_claimed)) or not (is_library(filename) or is_python(filename))


def is_ttt(filename: str) -> bool:
    return filename.startswith(_TTT)


def is_library(filename: str) -> bool:
    installed = "site-packages" in filename or "dist-packages" in filename
    return installed and not is_ttt(filename)


def is_python(filename: str) -> bool:
    return filename.startswith((_STANDARD_LIBRARY, "<frozen")) and not is_library(filename)


def caller() -> FrameType:
    """The nearest frame that is not ttt's."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_code.co_filename.startswith(_TTT):
        frame = frame.f_back
    return frame


def own_caller() -> FrameType | None:
    """The engine's frame behind the current call. None if a library is just being imported."""
    frame: FrameType | None = sys._getframe(1)
    while frame and not is_own(frame.f_code.co_filename):
        if frame.f_code.co_name == "<module>":
            return None
        frame = frame.f_back
    return frame


def package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def only_displays(frame: FrameType) -> bool:
    return package_of(frame) in _DISPLAY_LIBRARIES and not is_own(frame.f_code.co_filename)


def own_traceback(error: BaseException) -> str:
    summary = traceback.TracebackException.from_exception(error, limit=-30)
    ours = (_TTT, ADAPTER, "<frozen")
    summary.stack[:] = [entry for entry in summary.stack if not entry.filename.startswith(ours)]
    text = re.sub(r'(?i)File "(.*\.ipynb)", line (\d+)', _by_cell, "".join(summary.format()))
    return in_users_terms(text).strip()[-4000:]


def _by_cell(frame: re.Match[str]) -> str:
    from ttt._formats.notebook import place_in  # few hosts need it

    return f'File "{frame[1]}", {place_in("".join(linecache.getlines(frame[1])), int(frame[2]))}'
