"""How a program is played: the key for each cell, and how its board is read."""

from collections.abc import Iterable
from typing import NamedTuple

from ttt._subjects.programs.screen import Frame, Keypad, Seen, View

CELLS = range(9)


class Reading(NamedTuple):
    keypad: Keypad  # as the driver gave it
    keys: Keypad  # by cell
    view: View
    empty: frozenset[str]  # the looks of a free cell, which may be its number
    persons: str  # the look of the person's mark
    programs: str

    def frames(self, seen: Iterable[Seen]) -> list[Frame]:
        return [frame for each in seen for frame in self.view.frames(each)]

    def marked(self, frame: Frame) -> set[int]:
        return {cell for cell in CELLS if frame[cell] not in self.empty}

    def with_marks_swapped(self) -> "Reading":
        return self._replace(persons=self.programs, programs=self.persons)

    def __str__(self) -> str:
        if self.view.keys_in_order:
            return self.view.words
        top_left, bottom_right = (_as_typed(self.keys[cell]) for cell in (0, 8))
        corners = f"{top_left} for the top left and {bottom_right} for the bottom right"
        return f"{self.view.words}, with {corners}"


def _as_typed(key: tuple[str, ...]) -> str:
    return " then ".join(f"'{action}'" if action else "Enter" for action in key)
