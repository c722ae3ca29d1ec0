"""The Python host, with the engine's calls and lines noted down on the way.

    python -m ttt._explaining.tracing_host NOTES FILES FUNCTION CELLS HOST_MODULE

FILES is a JSON list. At its end it writes a `Trace` to the file NOTES.
"""

import atexit
import reprlib
import runpy
import sys
from pathlib import Path
from types import FrameType

import coverage
import msgspec

from ttt._explaining.trace import Argument, Trace, TracedCall
from ttt._subjects.workspace.inside.entering import place_of

_MAX_CALLS = 3000
_brief = reprlib.Repr()
_brief.maxlist = _brief.maxtuple = 12  # so that no board is cut short


def _grid(value: object, cells: int) -> list[str]:
    """The value's cells, row by row, if it has the size of a board. Otherwise nothing."""
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list | tuple | str) or not 0 < len(value) <= cells + 1:
        return []
    rows = value if all(isinstance(row, list | tuple) for row in value) else [value]
    flat = [_brief.repr(cell) for row in rows for cell in row]
    return flat[-cells:] if len(flat) in (cells, cells + 1) else []  # a keypad has a spare slot


def _shown(value: object) -> str:
    has_no_text = type(value).__repr__ is object.__repr__
    return f"<{type(value).__name__}>" if has_no_text else _brief.repr(value)


class _Tracer:
    """Keeps the first call of the engine's function, with all the calls under it."""

    def __init__(self, files: list[str], function: str, cells: int) -> None:
        self._files, self._function, self._cells = files, function, cells
        self.calls: list[TracedCall] = []
        self._open: list[tuple[FrameType, TracedCall]] = []

    def __call__(self, frame: FrameType, event: str, value: object) -> None:
        if event == "call" and self._is_wanted(frame):
            call = TracedCall(len(self._open), frame.f_code.co_name, self._arguments(frame))
            call.nearby_grids = self._nearby_grids(frame)
            self.calls.append(call)
            self._open.append((frame, call))
        elif event == "return" and self._open and self._open[-1][0] is frame:
            self._open.pop()[1].returned = _brief.repr(value)
            if not self._open:
                sys.setprofile(None)

    def _is_wanted(self, frame: FrameType) -> bool:
        code = frame.f_code
        if code.co_filename not in self._files or len(self.calls) >= _MAX_CALLS:
            return False
        if self._open:
            return not code.co_name.startswith("<")  # a lambda or a comprehension
        is_called_by_ttt = (
            frame.f_back is None or frame.f_back.f_code.co_filename not in self._files
        )
        return code.co_name == self._function and is_called_by_ttt

    def _arguments(self, frame: FrameType) -> list[Argument]:
        names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
        values = [frame.f_locals.get(name) for name in names if name != "self"]
        return [Argument(_shown(value), _grid(value, self._cells)) for value in values]

    def _nearby_grids(self, frame: FrameType) -> list[list[str]]:
        """A board may also be kept in the first argument, as in `self.board`, or in a global."""
        first_argument = next(iter(frame.f_locals.values()), None)
        values = [*getattr(first_argument, "__dict__", {}).values(), *frame.f_globals.values()]
        return [grid for value in values if (grid := _grid(value, self._cells))]


def main() -> None:
    notes, listed, function, cells, host = sys.argv[1:6]
    del sys.argv[1:6]
    files = [place_of(file) for file in msgspec.json.decode(listed)]
    lines = coverage.Coverage(data_file=None, config_file=False, include=files)
    tracer = _Tracer(files, function, int(cells))

    @atexit.register
    def write_notes() -> None:
        lines.stop()
        trace = Trace(tracer.calls, [], [])
        for number, file in enumerate(files):
            _, statements, _, missed, _ = lines.analysis2(file)
            trace.lines_run += [(number, line) for line in statements if line not in missed]
            trace.lines_not_run += [(number, line) for line in missed]
        Path(notes).write_bytes(msgspec.json.encode(trace))

    lines.start()
    sys.setprofile(tracer)
    runpy.run_module(host, run_name="__main__")


if __name__ == "__main__":
    main()
