"""Makes stdout and stderr safe to write to, so that printing never changes the exit code."""

import errno
import io
import os
import sys
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_READER_HAS_LEFT = (errno.EPIPE, errno.EINVAL)  # Windows reports the second


class _ForgivingPipe(io.FileIO):
    """Drops what nobody reads any more, as in `ttt verify | head -1`."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in _READER_HAS_LEFT:
                raise
            return memoryview(data).nbytes


def protect_standard_streams() -> None:
    """A stream that the caller has replaced with its own is left as it is."""
    if sys.stdout is sys.__stdout__:
        sys.stdout = _protected(sys.__stdout__)
    if sys.stderr is sys.__stderr__:
        sys.stderr = _protected(sys.__stderr__)


def _protected(stream: io.TextIOWrapper | None) -> TextIO:
    """Characters that the stream's encoding lacks are written as escapes."""
    if stream is None:  # ttt was started with it closed
        return open(os.devnull, "w", encoding="utf-8", errors="backslashreplace")
    if stream.isatty():
        stream.reconfigure(errors="backslashreplace")
        return stream
    pipe = io.BufferedWriter(_ForgivingPipe(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(pipe, stream.encoding, "backslashreplace", line_buffering=True)
