"""What ttt and the host of a Python program say to each other: one JSON list on each line."""

from typing import Literal, NamedTuple


class Request(NamedTuple):
    text: str  # at first the program's file, and then each line to type
    script: str = ""
    most_branches: int = 0


class Report(NamedTuple):
    """Sent whenever the program wants input, or has stopped."""

    state: Literal["waiting", "ended", "crashed", "flooded"]
    printed: str = ""
    error: str = ""
    doubt: str = ""  # why a crash might be ttt's doing
    widths: tuple[int, ...] = ()
    script: str = ""
    capped: bool = False
    unseen_source: str = ""
