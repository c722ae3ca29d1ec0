"""Finds the board in a console's output, from how that output differs between first moves.

Each line is cut into fields. In a row of the board, three fields vary and the others never do:

    A  X | O |          fixed:    "A  ", " | ", " | "
    A    | X | O        varying:  the three cells
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ttt._subjects.consoles.text import BARS, may_be_a_row
from ttt._subjects.programs.screen import Frame

Cut = Callable[[str], Sequence[str]]


def _by_character(line: str) -> Sequence[str]:
    return line


def _by_column(line: str) -> Sequence[str]:
    """An emoji takes up two columns."""
    return "".join(c + " " if unicodedata.east_asian_width(c) in "WF" else c for c in line)


def _at_bars(line: str) -> Sequence[str]:
    return [field.strip() for field in re.split(f"[{BARS}]", line)]


def _by_word(line: str) -> Sequence[str]:
    return re.findall(r"-?\w+|\S", line)


def _as_a_list(line: str) -> Sequence[str]:
    return [field.strip(" []()'\"") for field in re.split(r",|\] *\[", line)]


_CUTS = (_by_character, _by_column, _at_bars, _by_word, str.split, _as_a_list)


def _field(fields: Sequence[str], index: int) -> str:
    return fields[index].strip() if index < len(fields) else ""


class _Row(NamedTuple):
    offset: int  # in lines, from the top row
    cut: Cut
    cells: tuple[int, ...]  # which fields
    fixed: tuple[tuple[int, str], ...]


@lru_cache(8192)
def _symbols(row: _Row, line: str) -> tuple[str, ...] | None:
    fields = row.cut(line)
    if any(_field(fields, index) != text for index, text in row.fixed):
        return None
    return tuple(_field(fields, index) for index in row.cells)


class Pattern(NamedTuple):
    rows: tuple[_Row, ...]  # three, or one that holds all nine cells
    between: tuple[tuple[int, str], ...]  # the lines between them, by offset

    def frames(self, text: str) -> list[Frame]:
        return [frame for _, frame in self._frames_in(text.split("\n"))]

    def beside(self, text: str) -> list[str]:
        """The lines that belong to no board, and what stands to the right of one."""
        lines = text.split("\n")
        for top, _ in list(self._frames_in(lines)):
            for row in self.rows:
                fields = row.cut(lines[top + row.offset])[max(row.cells) + 1 :]
                lines[top + row.offset] = "".join(fields)
        return [" ".join(line.split()) for line in lines if line.strip()]

    def _frames_in(self, lines: Sequence[str]) -> Iterator[tuple[int, Frame]]:
        """Each with the number of its top line."""
        top, height = 0, self.rows[-1].offset + 1
        while top + height <= len(lines):
            if frame := self._frame_at(lines, top):
                yield top, frame
            top += height if frame else 1

    def _frame_at(self, lines: Sequence[str], top: int) -> Frame | None:
        frame: Frame = ()
        for row in self.rows:
            line = lines[top + row.offset]
            symbols = _symbols(row, line) if may_be_a_row(line) else None
            if symbols is None:
                return None
            frame += symbols
        is_whole = all(lines[top + offset].rstrip() == text for offset, text in self.between)
        return frame if is_whole else None


class _Output(NamedTuple):
    lines: list[str]
    rows: list[int]  # which of them may be rows


def patterns(texts: Sequence[str]) -> Iterator[Pattern]:
    """From the output after each first move. The last board that was shown comes first."""
    outputs = []
    for text in texts:
        lines = text.split("\n")
        outputs.append(_Output(lines, [n for n, line in enumerate(lines) if may_be_a_row(line)]))
    usual, _ = Counter(len(output.rows) for output in outputs).most_common(1)[0]
    outputs = [output for output in outputs if len(output.rows) == usual]  # the rest were refused
    for cut in _CUTS:
        yield from _patterns_by(cut, outputs)


def _patterns_by(cut: Cut, outputs: Sequence[_Output]) -> Iterator[Pattern]:
    """The rows of a board are evenly spaced, and no row belongs to two boards."""
    varying = {row: _varying_fields(outputs, row, cut) for row in range(len(outputs[0].rows))}
    rows = [row for row, fields in varying.items() if len(fields) >= 2]
    while rows:
        three = rows[-3:]
        rows.pop()
        if nine := _whole_board(varying[three[-1]]):
            yield _pattern(outputs, three[-1:], nine, cut)
        # The cell that the program always opens with never varies, but its column does.
        cells = set[int]().union(*(varying[row] for row in three))
        if len(three) == len(cells) == 3:
            pattern = _pattern(outputs, three, cells, cut)
            _, middle, last = pattern.rows
            is_even = last.offset == 2 * middle.offset
            if is_even and not _has_a_fourth_row(pattern, outputs, three[-1]):
                del rows[-2:]
                yield pattern


def _whole_board(varying: set[int]) -> set[int] | None:
    """The nine fields of a board on one line. The one that the program opens with never varies."""
    if len(varying) == 8 and varying < set(range(9)):
        return set(range(9))
    return varying if len(varying) == 9 else None


def _varying_fields(outputs: Sequence[_Output], row: int, cut: Cut) -> set[int]:
    cuts = [cut(output.lines[output.rows[row]]) for output in outputs]
    indexes = range(max(map(len, cuts)))
    return {index for index in indexes if len({_field(fields, index) for fields in cuts}) > 1}


def _pattern(outputs: Sequence[_Output], rows: list[int], cells: set[int], cut: Cut) -> Pattern:
    lines, numbers = outputs[0].lines, [outputs[0].rows[row] for row in rows]
    top = numbers[0]
    # Whatever stands well to the right of the board may change.
    others = [index for index in range(max(cells) + 2) if index not in cells]
    found = []
    for number in numbers:
        fixed = tuple((index, _field(cut(lines[number]), index)) for index in others)
        found.append(_Row(number - top, cut, tuple(sorted(cells)), fixed))
    between = [n for n in range(top, numbers[-1]) if n not in numbers]
    return Pattern(tuple(found), tuple((n - top, lines[n].rstrip()) for n in between))


def _has_a_fourth_row(pattern: Pattern, outputs: Sequence[_Output], bottom: int) -> bool:
    """The corner of a larger board must not be taken for a whole one."""
    _, middle, last = pattern.rows
    step = last.offset - middle.offset
    unlabelled = last._replace(fixed=tuple(f for f in last.fixed if not f[1].isalnum()))
    frames = [frame for output in outputs for frame in pattern.frames("\n".join(output.lines))]
    known = {symbol for frame in frames for symbol in frame}
    rule = [text for offset, text in pattern.between if offset > middle.offset]
    for output in outputs:
        below = output.lines[output.rows[bottom] + 1 : output.rows[bottom] + step + 1]
        if len(below) < step or [line.rstrip() for line in below[:-1]] != rule:
            return False
        symbols = _symbols(unlabelled, below[-1]) if below[-1].strip() else None
        if symbols is None or not known.issuperset(symbols):
            return False
    return True
