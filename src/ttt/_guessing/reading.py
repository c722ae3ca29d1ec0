"""A reading: one complete way to call a function with a board, and its command-line flags."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from ttt._model.arguments import Calling, json_or_text
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._running.protocol import Call, Value
from ttt._running.shell import join_command

Rows = list[list[Any]]
SHAPES: Mapping[str, Callable[[list[Any], Rows], Value]] = {
    "flat": lambda cells, rows: cells,
    "rows": lambda cells, rows: rows,
    "string": lambda cells, rows: "".join(map(str, cells)),
    "tuple": lambda cells, rows: {"tuple": cells},
    "tuple-rows": lambda cells, rows: {"tuple": [{"tuple": row} for row in rows]},
    "string-rows": lambda cells, rows: ["".join(map(str, row)) for row in rows],
    "keypad": lambda cells, rows: cells,  # `build_board` adds the unused slot
    "dict": lambda cells, rows: {"dict": list(enumerate(cells, 1))},
    "dict0": lambda cells, rows: {"dict": list(enumerate(cells))},
    "dict-text": lambda cells, rows: {"dict": [[str(n), cell] for n, cell in enumerate(cells, 1)]},
    "dict-pairs": lambda cells, rows: _keyed_by_pairs(rows, start=0),
    "dict-pairs1": lambda cells, rows: _keyed_by_pairs(rows, start=1),
    "numpy": lambda cells, rows: {"array": rows},
    "numpy-flat": lambda cells, rows: {"array": cells},
}
SPARSE = "sparse-"  # before a shape: the cells that hold null are left out
# Empty cells that hold their own number.
NUMBERED: Mapping[str, Callable[[int], Any]] = {
    "index": lambda cell: cell,
    "index1": lambda cell: cell + 1,
    "digit": str,
    "digit1": lambda cell: str(cell + 1),
}
FORMS = ("cell", "cell1", "row-col", "col-row", "row-col1", "col-row1", "cells", "cells1", "board")
_value_of = cache(json_or_text)


def _keyed_by_pairs(rows: Rows, start: int) -> Value:
    return {
        "dict": [
            [{"tuple": [row, column]}, cell]
            for row, cells in enumerate(rows, start)
            for column, cell in enumerate(cells, start)
        ]
    }


def token(value: Any) -> str:
    """A value as it is written in a flag. `json_or_text` reads it back."""
    is_short_word = isinstance(value, str) and re.fullmatch(r"[^\s,\"=]{1,2}", value)
    if is_short_word and json_or_text(value) == value:
        return str(value)
    return json.dumps(value, ensure_ascii=False)


class Reading(NamedTuple):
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
    def keys(self) -> list[str]:
        """Those of a board written `dict:top-L,top-M,...`."""
        _, _, keys = self.board.partition("dict:")
        return keys.split(",") if keys else []

    @property
    def places_its_own_mark(self) -> bool:
        return self.answer.startswith("board")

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
        return _value_of(own), _value_of(self.rival_of(own))

    def _empty_cell(self, cell: int) -> Any:
        return NUMBERED[self.empty](cell) if self.empty in NUMBERED else _value_of(self.empty)

    def cells(self, board: str, side: str) -> list[Any]:
        own, other = self.own_and_other(side)
        marks = {"X": other, "O": other, side: own}
        return [
            self._empty_cell(cell) if mark == "." else marks[mark]
            for cell, mark in enumerate(board)
        ]

    def with_every_cell(self) -> "Reading":
        return self._replace(board=self.board.removeprefix(SPARSE))

    def build_board(self, board: str, side: str, game: Game) -> Value:
        if self.board.startswith(SPARSE):
            return {"sparse": self.with_every_cell().build_board(board, side, game)}
        cells = self.cells(board, side)
        if self.board == "keypad":
            return [self._empty_cell(-1), *cells]
        if self.keys:
            return {"dict": list(zip(self.keys, cells, strict=False))}
        rows = [cells[first : first + game.width] for first in range(0, game.cells, game.width)]
        return SHAPES[self.board](cells, rows)

    def call(self, board: str, side: str, game: Game, script: str = "", **more: Any) -> Call:
        """The request that has a host call the function. `more` has other fields of `Call`."""
        own, other = self.own_and_other(side)
        roles = {
            "board": {"known": "board"},
            "game": {"known": "game"},
            "default": {"known": "default"},
            "me": own,
            "other": other,
            "is-x": side == "X",
            "is-o": side == "O",
            "empties": board.count("."),
            "filled": len(board) - board.count("."),
            "inf": {"float": "inf"},
            "-inf": {"float": "-inf"},
            "free": [cell for cell, mark in enumerate(board) if mark == "."],
        }

        def value(role: str) -> Value:
            return roles[role] if role in roles else {"json": _value_of(role)}

        settings = (setting.partition("=") for setting in self.set)
        return Call(
            self.function,
            self.build_board(board, side, game),
            args=[value(role) for role in self.args],
            script=script,
            set={name: value(role) for name, _, role in settings},
            **more,
        )


class Given(NamedTuple):
    """The fields of a reading that are fixed already. None leaves one to be guessed."""

    board: str | None = None
    empty: str | None = None
    marks: tuple[str, str] | None = None
    plays: str | None = None
    args: tuple[str, ...] | None = None
    answer: str | None = None
    set: tuple[str, ...] = ()


def given_by(calling: Calling) -> Given:
    """Checks the flags, and writes their values as a reading does."""
    board, empty, _, plays, _, answer, settings = calling
    if board is not None and not board.startswith("dict:"):
        sparse = [SPARSE + shape for shape in SHAPES if shape.startswith(("flat", "rows", "dict"))]
        _require(board, [*SHAPES, *sparse, "dict:KEY,KEY,..."], "--board")
    if answer is not None:
        _require(answer.partition("@")[0], FORMS, "--answer")
    if empty is not None and empty not in NUMBERED:
        empty = token(json_or_text(empty))
    marks = None if calling.marks is None else _marks_in(calling.marks)
    if plays is not None and plays != "both":
        plays = token(json_or_text(plays))
        _require(plays, ["both", *(marks or [plays])], "--plays")
    if not all(re.match(r"[\w$.]+=", setting) for setting in settings):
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
