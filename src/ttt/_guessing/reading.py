"""A reading: one complete way to call a function with a board, and its command-line flags."""

import json
import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from ttt._model.arguments import Calling, json_or_text
from ttt._model.errors import BadInput
from ttt._model.game import Game

_value = cache(json_or_text)
Rows = list[list[Any]]
SHAPES: Mapping[str, Callable[[list[Any], Rows], Any]] = {
    "flat": lambda cells, rows: cells,
    "rows": lambda cells, rows: rows,
    "string": lambda cells, rows: "".join(map(str, cells)),
    "tuple": lambda cells, rows: {"tuple": cells},
    "tuple-rows": lambda cells, rows: {"tuple": [{"tuple": row} for row in rows]},
    "string-rows": lambda cells, rows: ["".join(map(str, row)) for row in rows],
    "keypad": lambda cells, rows: cells,  # `build_board` adds the unused slot
    "dict": lambda cells, rows: {"dict": [[n, cell] for n, cell in enumerate(cells, 1)]},
    "dict0": lambda cells, rows: {"dict": [[n, cell] for n, cell in enumerate(cells)]},
    "dict-text": lambda cells, rows: {"dict": [[str(n), cell] for n, cell in enumerate(cells, 1)]},
    "dict-pairs": lambda cells, rows: _by_pair(rows, 0),
    "dict-pairs1": lambda cells, rows: _by_pair(rows, 1),
    "numpy": lambda cells, rows: {"array": rows},
    "numpy-flat": lambda cells, rows: {"array": cells},
}
NUMBERED: Mapping[str, Callable[[int], Any]] = {
    "index": lambda cell: cell,
    "index1": lambda cell: cell + 1,
    "digit": str,
    "digit1": lambda cell: str(cell + 1),
}
FORMS = ("cell", "cell1", "row-col", "col-row", "row-col1", "col-row1", "cells", "cells1", "board")


def _by_pair(rows: Rows, base: int) -> Any:
    pairs = (((r, c), v) for r, row in enumerate(rows, base) for c, v in enumerate(row, base))
    return {"dict": [[{"tuple": list(key)}, value] for key, value in pairs]}


def token(value: Any) -> str:
    """A value as it is written in a flag. `json_or_text` reads it back."""
    bare = isinstance(value, str) and re.fullmatch(r"[^\s,\"=]{1,2}", value)
    return value if bare and json_or_text(value) == value else json.dumps(value, ensure_ascii=False)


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
        return self.board[5:].split(",") if self.board.startswith("dict:") else []

    def calling(self) -> Calling:
        marks, args = ",".join(self.marks), ",".join(self.args)
        return Calling(self.board, self.empty, marks, self.plays, args, self.answer, self.set)

    def flags(self, file: str) -> str:
        return shlex.join([f"{file}:{self.function}", *self.calling().arguments()])

    def __str__(self) -> str:
        plays = "either side" if self.plays == "both" else f"always {self.plays}"
        sets = "".join(f", sets {setting}" for setting in self.set)
        return (
            f"{self.function}({', '.join(self.args)}){sets}; board {self.board}, "
            f"empty {self.empty}, marks {' and '.join(self.marks)}; plays {plays}; "
            f"answer {self.answer}"
        )

    def own_and_other(self, side: str) -> tuple[Any, Any]:
        first_is_own = side == "X" if self.plays == "both" else self.plays == self.marks[0]
        own, other = self.marks if first_is_own else self.marks[::-1]
        return _value(own), _value(other)

    def cells(self, board: str, side: str) -> list[Any]:
        own, other = self.own_and_other(side)
        blank = _value(self.empty)
        empty: Callable[[int], Any] = NUMBERED.get(self.empty, lambda _: blank)
        return [empty(n) if m == "." else own if m == side else other for n, m in enumerate(board)]

    def build_board(self, board: str, side: str, game: Game) -> Any:
        cells = self.cells(board, side)
        if self.board == "keypad":
            unused = NUMBERED[self.empty](-1) if self.empty in NUMBERED else _value(self.empty)
            return [unused, *cells]
        if self.keys:
            return {"dict": [list(pair) for pair in zip(self.keys, cells, strict=False)]}
        rows = [cells[first : first + game.width] for first in range(0, game.cells, game.width)]
        return SHAPES[self.board](cells, rows)

    def call(self, board: str, side: str, game: Game) -> dict[str, Any]:
        """The part of a host's request that this reading decides."""
        own, other = self.own_and_other(side)
        roles = {
            **{name: {"known": name} for name in ("board", "game", "default")},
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

        def value(role: str) -> Any:
            return roles[role] if role in roles else {"json": _value(role)}

        settings = (setting.partition("=") for setting in self.set)
        return {
            "function": self.function,
            "board": self.build_board(board, side, game),
            "args": [value(role) for role in self.args],
            "set": {name: value(role) for name, _, role in settings},
        }


def split(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in re.findall(r'(?:"(?:\\.|[^"\\])*"|[^,])+', text))


def given_parts(calling: Calling) -> dict[str, Any]:
    """The fields of a reading that flags have fixed."""
    parts: dict[str, Any] = {k: v for k, v in calling._asdict().items() if v not in (None, ())}
    if not parts.get("board", "").startswith("dict:"):
        _require(parts.get("board", "flat"), [*SHAPES, "dict:KEY,KEY,..."], "--board")
    _require(parts.get("answer", "cell").partition("@")[0], FORMS, "--answer")
    if "empty" in parts and parts["empty"] not in NUMBERED:
        parts["empty"] = token(json_or_text(parts["empty"]))
    if "plays" in parts and parts["plays"] != "both":
        parts["plays"] = token(json_or_text(parts["plays"]))
    if "args" in parts:
        parts["args"] = split(parts["args"])
    if "marks" in parts:
        parts["marks"] = tuple(token(json_or_text(mark)) for mark in split(parts["marks"]))
        if len(set(parts["marks"])) != 2 or len(parts["marks"]) != 2:
            raise BadInput("--marks takes two different marks, such as X,O or 1,-1.")
        _require(parts.get("plays", "both"), ["both", *parts["marks"]], "--plays")
    if not all(re.match(r"[\w$.]+=", setting) for setting in calling.set):
        raise BadInput("--set takes NAME=VALUE, such as --set grid=board.")
    return parts


def _require(value: str, allowed: Sequence[str], flag: str) -> None:
    if value not in allowed:
        raise BadInput(f"{flag} cannot be {value!r}. Use one of: {', '.join(allowed)}.")
