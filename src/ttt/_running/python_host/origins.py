"""Tells the engine's own code from that of Python, of libraries and of ttt."""

import os
import sys
import traceback
from pathlib import Path
from types import FrameType

_TTT = str(Path(__file__).parents[2]) + os.sep
_STDLIB = str(Path(os.__file__).parent) + os.sep
_claimed: list[str] = []


def claim(root: str) -> None:
    """Count an installed file or package as the engine's own."""
    if is_library(root):
        _claimed.append(root)


def is_own(filename: str) -> bool:
    if filename.startswith((_TTT, "<frozen")):
        return False
    return filename.startswith(tuple(_claimed)) or not (is_library(filename) or is_python(filename))


def is_library(filename: str) -> bool:
    return "site-packages" in filename or "dist-packages" in filename


def is_python(filename: str) -> bool:
    return filename.startswith((_STDLIB, "<frozen")) and not is_library(filename)


def own_caller() -> FrameType | None:
    """The engine's frame behind the current call. None if a library is just being imported."""
    frame: FrameType | None = sys._getframe(1)
    while frame and not is_own(frame.f_code.co_filename):
        if frame.f_code.co_name == "<module>":
            return None
        frame = frame.f_back
    return frame


def own_traceback(error: BaseException) -> str:
    summary = traceback.TracebackException.from_exception(error, limit=-30)
    summary.stack[:] = [f for f in summary.stack if not f.filename.startswith((_TTT, "<frozen"))]
    return "".join(summary.format()).strip()[-4000:]
