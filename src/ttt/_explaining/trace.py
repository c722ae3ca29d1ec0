"""What the tracing host notes down about a Python engine."""

from msgspec import Struct

Line = tuple[int, int]  # which of its files, and which line there


class Argument(Struct):
    text: str
    grid: list[str]  # its cells, if it has the size of a board


class TracedCall(Struct):
    depth: int
    function: str
    arguments: list[Argument]
    nearby_grids: list[list[str]] = []
    returned: str = "..."


class Trace(Struct):
    calls: list[TracedCall]  # for the first board that was asked, in the order that they began
    lines_run: list[Line]  # for all the boards
    lines_not_run: list[Line]
