"""A Jupyter notebook as one script: its code cells in order, each under a line that names it."""

import ast
import re
import textwrap
import warnings
from pathlib import Path

import msgspec

from ttt._model.errors import BadInput

SUFFIX = ".ipynb"
_CELL = "# %% cell "
_SKIPPED = "pass  # skipped by ttt: "
_MAGIC = re.compile(r"(\s*)((?:[\w, ]+=\s*)?[%!].*|pip install .*|\?*[\w.]+\?+\s*)")
_CELL_OF_ANOTHER_KIND = re.compile(r"\s*%%(?!time|capture|prun)")
_TIMED = re.compile(r"(?m)^([ \t]*)%time +")
# Games call these to redraw the board. IPython's own need a notebook around them.
_DISPLAY = re.compile(r"(?m)^([ \t]*)from IPython.display import ((clear_output|display),? *)+$")
_PLAIN_DISPLAY = r"\1clear_output, display = (lambda wait=False: None), print"


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def script_of(text: str, name: str) -> str:
    try:
        cells = msgspec.json.decode(text, type=_Notebook).cells
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"{name} is no notebook: {error}. Save it again from Jupyter.") from None
    lines = []
    for number, cell in enumerate(cells, 1):
        if cell.cell_type == "code":
            lines += [f"{_CELL}{number}", *_python_in(re.sub(r"\r\n?", "\n", "".join(cell.source)))]
    if any(_SKIPPED + "%run" in line for line in lines):  # without it, sound code would crash
        raise BadInput(f"{name} needs %run, which ttt does not follow. Import that file instead.")
    return "\n".join(lines) + "\n"


def _python_in(cell: str) -> list[str]:
    """Only a line that Python rejects is a magic, since `% 3` may go on from the line above."""
    if _CELL_OF_ANOTHER_KIND.match(cell):
        return [_SKIPPED + cell.split()[0]]
    cell = _DISPLAY.sub(_PLAIN_DISPLAY, _TIMED.sub(r"\1", textwrap.dedent(cell)))
    lines = cell.split("\n")
    while (error := syntax_error_in("\n".join(lines))) and error.lineno:
        magic = _MAGIC.fullmatch(lines[min(error.lineno, len(lines)) - 1])
        if not magic:
            break
        lines[min(error.lineno, len(lines)) - 1] = magic[1] + _SKIPPED + magic[2]
    return lines


def syntax_error_in(source: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return error if isinstance(error, SyntaxError) else None
    return None


def skipped_in(script: str) -> list[str]:
    return [
        f"{line.partition(_SKIPPED)[2]} ({place_in(script, number)})"
        for number, line in enumerate(script.split("\n"), 1)
        if _SKIPPED in line
    ]


def place_in(source: str, line: int) -> str:
    """Such as `line 7`, or in the script of a notebook `cell 3, line 2`."""
    above = source.split("\n")[: line - 1] if source.startswith(_CELL) else []
    for distance, text in enumerate(reversed(above), 1):
        if text.startswith(_CELL):
            return f"cell {text.removeprefix(_CELL)}, line {distance}"
    return f"line {line}"
