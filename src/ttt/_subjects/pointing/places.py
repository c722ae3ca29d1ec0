"""Finds the nine places on a surface that is only drawn on, by clicking it.

Two clicks are in the same place if they lead to the same drawing. So a row of clicks across the
board falls into three stretches, and so does a column.
"""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import NamedTuple

from ttt._subjects.runtimes.pointer_messages import Area, Point

# What is drawn after a click at this point of a fresh run, or None if the click did nothing.
Outcome = Callable[[Point], str | None]

_CLICKS_IN_A_ROW = 11
_ROWS_TO_TRY = (0.52, 0.33, 0.71, 0.17, 0.86, 0.07)  # as parts of the height
_LINES_OF_A_FULL_BOARD = (1 / 2, 1 / 6, 5 / 6)
_MARGIN = 1 / 40  # of the surface: how far an edge may lie from where it is expected
_HALVINGS = 4  # to find an edge between two clicks
# Only the middle of a place is looked at, clear of grid lines and of a stroke through a neighbour.
_PART_LOOKED_AT = 0.74


class _Thirds(NamedTuple):
    """Where three places lie along one direction."""

    middle: float
    spacing: float
    size: float

    def centres(self) -> list[float]:
        return [self.middle - self.spacing, self.middle, self.middle + self.spacing]


def find_areas(surface: Point, outcome: Outcome) -> tuple[Area, ...]:
    """Nine areas, row by row, or none."""
    return _filling(surface, outcome) or _anywhere(surface, outcome)


def _filling(surface: Point, outcome: Outcome) -> tuple[Area, ...]:
    """Most boards fill their surface. Eight clicks show that, where a search takes over fifty."""
    width, height = surface
    rows = (_along_row(outcome, part * height) for part in _LINES_OF_A_FULL_BOARD)
    columns = (_along_column(outcome, part * width) for part in _LINES_OF_A_FULL_BOARD)
    for length, lines in ((width, rows), (height, columns)):
        if not any(_is_cut_in_three(length, line) for line in lines):
            return ()
    return _areas(*(_Thirds(length / 2, length / 3, length / 3) for length in surface))


def _is_cut_in_three(length: float, outcome: Callable[[float], str | None]) -> bool:
    middle = outcome(length * (1 / 3 + _MARGIN))
    if middle is None or outcome(length * (2 / 3 - _MARGIN)) != middle:
        return False
    beside = (length * (1 / 3 - _MARGIN), length * (2 / 3 + _MARGIN))
    return all(outcome(click) not in (None, middle) for click in beside)


def _anywhere(surface: Point, outcome: Outcome) -> tuple[Area, ...]:
    width, height = surface
    # The program may have taken a place already, so one row or one column may not do.
    for part in _ROWS_TO_TRY:
        columns = _thirds(width, _along_row(outcome, part * height))
        if not columns:
            continue
        for x in columns.centres():
            rows = _thirds(height, _along_column(outcome, x))
            if rows:
                return _areas(columns, rows)
    return ()


def _along_row(outcome: Outcome, y: float) -> Callable[[float], str | None]:
    return cache(lambda x: outcome((x, y)))


def _along_column(outcome: Outcome, x: float) -> Callable[[float], str | None]:
    return cache(lambda y: outcome((x, y)))


def _thirds(length: float, outcome: Callable[[float], str | None]) -> _Thirds | None:
    step = length / _CLICKS_IN_A_ROW
    clicks = [step * (index + 0.5) for index in range(_CLICKS_IN_A_ROW)]
    stretches = [list(same) for drawing, same in groupby(clicks, outcome) if drawing is not None]
    found = []
    for first, second, third in zip(stretches, stretches[1:], stretches[2:], strict=False):
        start = _edge(second[0], second[0] - step, outcome)
        end = _edge(second[-1], second[-1] + step, outcome)
        spacing = _edge(third[0], third[0] - step, outcome) - start
        gap_before = start - _edge(first[-1], first[-1] + step, outcome)
        thirds = _Thirds((start + end) / 2, spacing, end - start)
        is_even = abs(spacing - thirds.size - gap_before) < spacing / 8
        fits = 1.3 * spacing < thirds.middle < length - 1.3 * spacing
        if is_even and fits:
            found.append(thirds)
    # Anything else that answers to clicks, such as a row of buttons, is smaller than the board.
    return max(found, key=lambda thirds: thirds.size, default=None)


def _edge(inside: float, outside: float, outcome: Callable[[float], str | None]) -> float:
    drawing = outcome(inside)
    for _ in range(_HALVINGS):
        between = (inside + outside) / 2
        if outcome(between) == drawing:
            inside = between
        else:
            outside = between
    return (inside + outside) / 2


def _areas(columns: _Thirds, rows: _Thirds) -> tuple[Area, ...]:
    width, height = round(columns.size * _PART_LOOKED_AT), round(rows.size * _PART_LOOKED_AT)
    return tuple(
        Area(round(x - width / 2), round(y - height / 2), width, height)
        for y in rows.centres()
        for x in columns.centres()
    )
