"""How a program is played: the key for each cell, and how its board is read."""

from collections.abc import Iterable
from typing import NamedTuple

from ttt._model.choices import script_after
from ttt._subjects.programs.runs import ProgramRun
from ttt._subjects.programs.screen import Frame, Keypad, Seen, View

CELLS = range(9)


class Reading(NamedTuple):
    keypad: Keypad  # as the driver gave it
    keys: Keypad  # by cell
    view: View
    empty: frozenset[str]  # the symbols of a free cell, which may be its number
    persons: str  # the person's mark
    programs: str = ""

    def frames(self, seen: Iterable[Seen]) -> list[Frame]:
        return [frame for each in seen for frame in self.view.frames(each)]

    def marked(self, frame: Frame) -> set[int]:
        return {cell for cell in CELLS if frame[cell] not in self.empty}

    def frames_with(self, cells: set[int], seen: Iterable[Seen]) -> list[Frame]:
        """Those that show marks on all these cells. The rest are keys, or a board wiped clean."""
        marks = {self.persons, self.programs}
        frames = [frame for frame in self.frames(seen) if marks.intersection(frame)]
        return [frame for frame in frames if self.marked(frame) >= cells]

    def press(self, run: ProgramRun, cell: int, script: str = "e") -> tuple[Seen, ...]:
        """Makes a move. A key may be several actions, which share the script."""
        seen: list[Seen] = []
        for action in self.keys[cell]:
            seen.append(run.act(action, script.partition("/")[0]))
            script = script_after(script, len(seen[-1].rolls.widths))
        return tuple(seen)

    def probe(self, run: ProgramRun, cells: Iterable[int], marked: set[int]) -> str | None:
        """Tries these cells until one is taken as a move in the game that has the `marked` cells.

        Returns the mark that it got, or None if that game does not go on.
        """
        for cell in cells:
            if run.latest.state == "ended":
                break
            if frames := self.frames_with(marked | {cell}, self.press(run, cell)):
                return frames[-1][cell]
        return None

    def with_programs_mark(self, mark: str) -> "Reading":
        return self._replace(empty=self.empty - {mark}, programs=mark)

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
