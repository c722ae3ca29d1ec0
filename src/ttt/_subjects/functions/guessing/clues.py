"""What a file's data and names suggest about one function. The probes have the last word."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from ttt._model.game import Game
from ttt._subjects.functions.calls import NUMBERED, token
from ttt._subjects.functions.guessing import names
from ttt._subjects.functions.guessing.names import last_part
from ttt._subjects.functions.guessing.outline import Outline
from ttt._subjects.runtimes.protocol import Value

_USUAL_MARKS = (None, "", "X", "O", "x", "o", 1, -1, 2)
_RIVAL_LETTER = {"X": "O", "O": "X", "x": "o", "o": "x"}
_SWAPS = {r"[(,=]\s*-(\w+)": ["1", "-1"], r"\b3\s*-\s*(\w+)": ["1", "2"]}  # -side, and 3 - side


def _scalars(value: Value) -> list[Any]:
    """All that it holds, however deeply."""
    if isinstance(value, dict):
        value = [item for _key, item in value.get("dict", ())]
    if isinstance(value, list):
        return [scalar for item in value for scalar in _scalars(item)]
    return [value]


def _may_hold_a_mark(name: str, value: Value) -> bool:
    kinds = (names.OWN, names.OTHER, names.TO_MOVE, names.PLAYER)
    is_named_so = any(name in kind for kind in kinds) and name not in names.NOT_A_MARK
    return is_named_so and type(value) is not bool and value in _USUAL_MARKS


class Clues:
    def __init__(self, outline: Outline, name: str, game: Game) -> None:
        self.outline, self.function, self.game = outline, outline.functions[name], game
        named = outline.named_behind(name)
        # The globals and attributes that the function may use.
        self.data = {
            name: value for name, value in outline.loaded.data.items() if last_part(name) in named
        }

    def _looks_like_a_board(self, value: Value) -> bool:
        cells = list(value) if isinstance(value, str) else _scalars(value)
        if len(cells) == self.game.cells + 1:
            del cells[0]  # a keypad's unused slot
        if len(cells) != self.game.cells:
            return False
        return _numbering_of(cells) is not None or len(set(map(repr, cells))) <= 3

    def boards(self) -> list[str]:
        """Globals that may hold the board, those with a telling name first."""
        found = [
            name
            for name, value in self.data.items()
            if name not in names.NOT_THE_BOARD
            if self._looks_like_a_board(value)
            or (name in names.BOARD and value in (None, [], {"dict": []}))
        ]
        return sorted(found, key=lambda name: (name not in names.BOARD, name))

    def boards_with_named_cells(self) -> Iterator[str]:
        """As `--board` writes them."""
        for value in self.outline.loaded.data.values():
            if isinstance(value, dict) and self._looks_like_a_board(value):
                keys = [key for key, _item in value["dict"]]
                are_names = all(isinstance(k, str) and not k.isdigit() for k in keys)
                if are_names and len(keys) == self.game.cells and "," not in "".join(keys):
                    yield f"dict:{','.join(keys)}"

    @cached_property
    def empty_cells(self) -> set[str]:
        """What the file's own blank boards hold."""
        found = set()
        for name, value in self.outline.loaded.data.items():
            if name in names.BOARD and not isinstance(value, str):
                cells = _scalars(value)[-self.game.cells :]
                if numbering := _numbering_of(cells):
                    found.add(numbering)
                elif self._looks_like_a_board(value) and len(set(map(repr, cells))) == 1:
                    found.add(token(cells[0]))
        return found

    def named_empty_cells(self) -> set[str]:
        return {
            token(value)
            for name, value in self.outline.loaded.data.items()
            if name in names.EMPTY and not isinstance(value, list | dict)
        }

    def settings(self) -> Iterator[str]:
        """Globals that a game loop would keep up to date between moves, as `--set` writes them."""
        marks = {name for name, value in self.data.items() if _may_hold_a_mark(name, value)}
        has_own_mark = any(name in names.OWN for name in marks)
        for name, value in self.data.items():
            is_constant = value is not None and not self.outline.is_reassigned(name)
            if is_constant or name in self.boards():
                continue
            if name in names.UNDER_WAY and type(value) is bool:
                yield f"{name}=true"
            elif name in names.FINISHED and value in (None, True, False, ""):
                yield f"{name}={token(value)}"
            elif name in marks:
                sounds_own = name in names.OWN or name in names.TO_MOVE
                is_other = name in names.OTHER or (has_own_mark and not sounds_own)
                yield f"{name}=other" if is_other else f"{name}=me"

    @cached_property
    def outputs(self) -> set[str]:
        """Globals that might be left holding the choice."""
        return {
            name
            for name, value in self.data.items()
            if (name in names.CHOICE if last_part(name).isupper() else len(_scalars(value)) <= 3)
        }

    @staticmethod
    def _constants_like_marks(data: Mapping[str, Value]) -> dict[str, str]:
        return {
            name: token(value)
            for name, value in data.items()
            if name not in names.NOT_A_MARK
            if (type(value) is int and abs(value) <= 10)
            or (isinstance(value, str) and 0 < len(value.strip()) <= 12)
        }

    def written_pairs(self) -> Iterator[tuple[str, str]]:
        """Two marks that the file names as cross and nought, or swaps by arithmetic."""
        marks = self._constants_like_marks(self.outline.loaded.data)
        crosses = [mark for name, mark in marks.items() if name in names.CROSS]
        noughts = [mark for name, mark in marks.items() if name in names.NOUGHT]
        pairs = [crosses + noughts] if len(crosses) == 1 else []
        code = "" if self.outline.letters else self.outline.code_behind(self.function.name)
        for pattern, numbers in _SWAPS.items():
            if any(name in names.MARK for name in re.findall(pattern, code)):
                pairs.append(numbers)
        yield from ((pair[0], pair[1]) for pair in pairs if len(pair) == len(set(pair)) == 2)

    def named_marks(self) -> tuple[str, str] | None:
        """The engine's mark and the opponent's, where constants name them."""
        marks = self._constants_like_marks(self.data)
        own = {mark for name, mark in marks.items() if name in names.OWN}
        other = {mark for name, mark in marks.items() if name in names.OTHER} - own
        players = {mark for name, mark in marks.items() if name in names.PLAYER_ALONE}
        own, other = own or players - other, other or players - own
        other = other or {_RIVAL_LETTER[mark] for mark in own if mark in _RIVAL_LETTER}
        if len(own) == len(other) == 1 and own != other:
            return own.pop(), other.pop()
        return None


def _numbering_of(cells: Sequence[Any]) -> str | None:
    for name, number in NUMBERED.items():
        if len(cells) > 2 and list(cells) == [number(cell) for cell in range(len(cells))]:
            return name
    return None
