"""What ttt and the host of a Python program say to each other: one JSON list on each line."""

from typing import Literal, NamedTuple


class Request(NamedTuple):
    kind: Literal["program", "function", "type", "fork"]  # the first two start it
    text: str  # the program's file, the line to type, or the entrance to the fork's workspace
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
    can_fork: bool = False
    pid: int = 0
