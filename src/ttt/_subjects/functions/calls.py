"""A call: one complete way to give a function a board and read its move."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from ttt._model.arguments import Calling, json_or_text
from ttt._model.errors import BadInput
from ttt._processes.shell import join_command

SHAPES = (
    *("flat", "rows", "string", "tuple", "tuple-rows", "string-rows", "keypad"),
    *("dict", "dict0", "dict-text", "dict-pairs", "dict-pairs1", "numpy", "numpy-flat"),
)
ROW_SHAPES = ("rows", "tuple-rows", "string-rows", "numpy")
DEFAULT = "default"  # an argument that is left out
SPARSE = "sparse-"  # before a shape: the cells that hold null are left out
# Empty cells that hold their own number.
NUMBERED: Mapping[str, Callable[[int], Any]] = {
    "index": lambda cell: cell,
    "index1": lambda cell: cell + 1,
    "digit": str,
    "digit1": lambda cell: str(cell + 1),
}
FORMS = ("cell", "cell1", "row-col", "col-row", "row-col1", "col-row1", "cells", "cells1", "board")
value_of = cache(json_or_text)
_NAME = r"(?!\d)[\w$]+(\.(?!\d)[\w$]+)*"
_PLACE = re.compile(rf"({_NAME}(:[^:]+)*)?")


def token(value: Any) -> str:
    """A value as it is written in a flag. `json_or_text` reads it back."""
    is_short_word = isinstance(value, str) and re.fullmatch(r"[^\s,\"=]{1,2}", value)
    if is_short_word and json_or_text(value) == value:
        return str(value)
    return json.dumps(value, ensure_ascii=False)


class Call(NamedTuple):
    """Each field but `function` is the text of the flag of that name, split at its commas."""

    function: str
    board: str
    empty: str
    marks: tuple[str, str]
    plays: str  # `both`: the marks are X's and O's. Else the mark that the engine always has
    args: tuple[str, ...]
    set: tuple[str, ...] = ()
    answer: str = "cell"

    @property
    def shape(self) -> str:
        return self.board.removeprefix(SPARSE).partition(":")[0]

    @property
    def is_sparse(self) -> bool:
        return self.board.startswith(SPARSE)

    @property
    def named_keys(self) -> list[str]:
        """Those of a board written `dict:top-L,top-M,...`."""
        _, _, keys = self.board.partition("dict:")
        return keys.split(",") if keys else []

    @property
    def form(self) -> str:
        """An answer is written FORM@PLACE."""
        return self.answer.partition("@")[0]

    @property
    def place(self) -> list[str]:
        """`return`, `board` or a global's name, and then keys. `row+col` takes two as a pair."""
        return (self.answer.partition("@")[2] or "return").split(":")

    @property
    def has_a_made_up_value(self) -> bool:
        """Whether an argument is one that may decide its strength, such as a depth or a level."""
        return any(re.match(r'["1-9]|empties', role) for role in self.args)

    @property
    def arguments_shown(self) -> str:
        """For a verdict's first line. A mark that is the same on both sides is written out."""
        marks = (
            {} if self.plays == "both" else {"me": self.plays, "other": self.rival_of(self.plays)}
        )
        shown = {
            role: json.dumps(value_of(mark), ensure_ascii=False) for role, mark in marks.items()
        }
        return f"({', '.join(shown.get(role, role) for role in self.args)})"

    def command(self, file: str) -> str:
        marks, args = ",".join(self.marks), ",".join(self.args)
        calling = Calling(self.board, self.empty, marks, self.plays, args, self.answer, self.set)
        return join_command(["ttt", "verify", f"{file}:{self.function}", *calling.arguments()])

    def __str__(self) -> str:
        plays = "either side" if self.plays == "both" else f"always {self.plays}"
        sets = "".join(f", sets {setting}" for setting in self.set)
        return (
            f"{self.function}({', '.join(self.args)}){sets}; board {self.board}, "
            f"empty {self.empty}, marks {' and '.join(self.marks)}; plays {plays}; "
            f"answer {self.answer}"
        )

    def rival_of(self, mark: str) -> str:
        first, second = self.marks
        return second if mark == first else first

    def own_and_other(self, side: str) -> tuple[Any, Any]:
        own = self.marks["XO".index(side)] if self.plays == "both" else self.plays
        return value_of(own), value_of(self.rival_of(own))

    def empty_cell(self, cell: int) -> Any:
        return NUMBERED[self.empty](cell) if self.empty in NUMBERED else value_of(self.empty)

    def cells(self, board: str, side: str) -> list[Any]:
        own, other = self.own_and_other(side)
        marks = {"X": other, "O": other, side: own}
        return [
            self.empty_cell(cell) if mark == "." else marks[mark] for cell, mark in enumerate(board)
        ]


class Given(NamedTuple):
    """The fields of a call that are fixed already. None leaves one to be guessed."""

    board: str | None = None
    empty: str | None = None
    marks: tuple[str, str] | None = None
    plays: str | None = None
    args: tuple[str, ...] | None = None
    answer: str | None = None
    set: tuple[str, ...] = ()


def given_by(calling: Calling) -> Given:
    """Checks the flags, and writes their values as a call does."""
    board, empty, _, plays, _, answer, settings = calling
    if board is not None and not board.startswith("dict:"):
        sparse = [SPARSE + shape for shape in SHAPES if shape.startswith(("flat", "rows", "dict"))]
        _require(board, [*SHAPES, *sparse, "dict:KEY,KEY,..."], "--board")
    if answer is not None:
        _require(answer.partition("@")[0], FORMS, "--answer")
        if not _PLACE.fullmatch(answer.partition("@")[2]):
            raise BadInput("--answer takes FORM@PLACE, such as cell@return:index or cell@choice.")
    if empty is not None and empty not in NUMBERED:
        empty = token(json_or_text(empty))
    marks = None if calling.marks is None else _marks_in(calling.marks)
    if plays is not None and plays != "both":
        plays = token(json_or_text(plays))
        _require(plays, ["both", *(marks or [plays])], "--plays")
    if not all(re.match(rf"{_NAME}=", setting) for setting in settings):
        raise BadInput("--set takes NAME=VALUE, such as --set grid=board.")
    args = None if calling.args is None else _split(calling.args)
    return Given(board, empty, marks, plays, args, answer, tuple(settings))


def _split(text: str) -> tuple[str, ...]:
    """At each comma that is not within quotes."""
    return tuple(part.strip() for part in re.findall(r'(?:"(?:\\.|[^"\\])*"|[^,])+', text))


def _marks_in(text: str) -> tuple[str, str]:
    match [token(json_or_text(mark)) for mark in _split(text)]:
        case [first, second] if first != second:
            return first, second
    raise BadInput("--marks takes two different marks, such as X,O or 1,-1.")


def _require(value: str, allowed: Sequence[str], flag: str) -> None:
    if value not in allowed:
        raise BadInput(f"{flag} cannot be {value!r}. Use one of: {', '.join(allowed)}.")
