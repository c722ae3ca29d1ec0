"""Writes an adapter that makes a watched call again, with its real arguments, on any board."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import product

from ttt import engine
from ttt._explaining.watching.boards import Naming, Placing, spelling_of
from ttt._explaining.watching.notes import Call, Part, Value
from ttt._explaining.watching.templates import Template


class AdapterWriter:
    """What is the same in all the calls is copied. What follows the board is worked out."""

    def __init__(
        self,
        name: str,
        calls: Sequence[Call],
        template: Template,
        edited: Mapping[str, str] = {},
    ) -> None:
        """`edited` has other code for some of its `constants`."""
        self.name, self.calls, self.template = name, calls, template
        self.constants: dict[str, str] = {}  # by name. An argument may go by its place
        self.boards: list[Placing] = []
        self.is_exact = True  # else it leaves out a list that grows, which the function may read
        self._positions = [call.board for call in calls]
        self._edited = edited
        self._kept: list[str] = []  # lines that run once, for values such as a cache
        self._lines: list[str] = []
        self._variables: dict[int, str] = {}  # by the identity of their values
        notes = [call.before for call in calls]
        self._set_variables([note.variables for note in notes])
        self._declare("owner", self._code([note.owner for note in notes]))
        arguments = []
        for place, parts in enumerate(zip(*(note.arguments for note in notes), strict=False)):
            keyword = parts[0].label
            arguments.append(keyword + self._code(_values(parts), keyword or str(place)))
        self._call = f"owner.{name}({', '.join(arguments)})"

    def text(self, answer: Naming | Placing) -> str:
        """The move is named by the call, or is placed on a board that some variable holds."""
        if isinstance(answer, Naming):
            ending = self.template.named.format(
                paths=", ".join(answer.paths), names=json.dumps(answer.names)
            )
        else:
            variable, spelling = answer
            cells = ", ".join(variable + step for step in spelling.steps)
            ending = self.template.placed.format(cells=cells, me=spelling.me)
        lines = "\n    ".join(self._lines)
        kept = "\n".join(self._kept)
        return self.template.whole.format(kept=kept, lines=lines, call=self._call, ending=ending)

    def _declare(self, variable: str, code: str) -> str:
        self._lines.append(self.template.declaration.format(variable, code))
        return variable

    def _set_variables(self, in_each_call: list[list[Part]]) -> None:
        """The smallest first, since a larger one may hold it."""
        for first in sorted(in_each_call[0], key=lambda part: len(part.value.leaves())):
            values = [part.value for each in in_each_call for part in each if part[:2] == first[:2]]
            if len(values) < len(in_each_call) or self._is_kept(values):
                continue
            code = self._code(values, first.name)
            keeps = f"{code} = " if code in self._variables.values() else ""
            self._lines.append(f"{keeps}assign({first.label}, {json.dumps(first.name)}, {code})")

    def _is_kept(self, values: list[Value]) -> bool:
        """Whether it grows or shrinks in a way that the board does not account for."""
        shapes = {tuple(part.step for part in value.parts) for value in values}
        is_changing = len(shapes) > 1 or any(value.is_cut for value in values)
        is_kept = is_changing and not self._listed_cells(values)
        self.is_exact &= not (is_kept and values[0].opening == "[")
        return is_kept

    def _listed_cells(self, values: list[Value]) -> str:
        """For a list of the free cells, or of the moves so far."""
        held = [{part.value.code for part in value.parts} for value in values]
        for (name, marks), first in product((("free", "."), ("taken", "XO")), (0, 1)):
            cells = [{str(c + first) for c in range(9) if b[c] in marks} for b in self._positions]
            if held == cells and values[0].opening == "[":
                return self.template.listed_cells.format(cells=name, first=first)
        return ""

    def _code(self, values: list[Value], name: str = "") -> str:
        first = values[0]
        if first.identity in self._variables:
            return self._variables[first.identity]
        if self._is_kept(values):
            variable = f"kept{len(self._kept)}"
            self._kept.append(self.template.declaration.format(variable, first.code))
            return variable
        if all(value.code == first.code for value in values):
            inside = [self._code([part.value], part.name) for part in first.parts]
            self.constants[name] = first.code
            return self._edited.get(name) or first.built_from(inside)
        if not first.closing:
            return self._count(values) or first.code
        variable = f"value{first.identity}"
        self._variables[first.identity] = self._declare(variable, self._container(values, variable))
        return variable

    def _container(self, values: list[Value], variable: str) -> str:
        if cells := self._listed_cells(values):
            return cells
        spelling = spelling_of(values, self._positions, engine.to_move(self._positions[0]))
        if spelling is None:
            columns = zip(*(value.parts for value in values), strict=True)
            return values[0].built_from([self._code(_values(c), c[0].name) for c in columns])
        self.boards.append(Placing(variable, spelling))
        marks = f"{spelling.me}, {spelling.other}, [{', '.join(spelling.empty)}]"
        cells = self._declare(f"cells{len(self.boards)}", f"written(board, player, {marks})")
        return _with_cells(values[0], {s: f"{cells}[{n}]" for n, s in enumerate(spelling.steps)})

    def _count(self, values: list[Value]) -> str:
        """For a number that keeps step with the free cells, such as a depth."""
        if all(re.fullmatch(r"-?\d+", value.code) for value in values):
            for sign in (1, -1):
                pairs = zip(values, self._positions, strict=True)
                rests = {int(value.code) - sign * board.count(".") for value, board in pairs}
                if len(rests) == 1:
                    return f"{sign} * count + {rests.pop()}"
        return ""


def _values(parts: Sequence[Part]) -> list[Value]:
    return [part.value for part in parts]


def _with_cells(value: Value, cells: dict[str, str], path: str = "") -> str:
    inside = [_with_cells(part.value, cells, path + part.step) for part in value.parts]
    return cells.get(path) or value.built_from(inside)
