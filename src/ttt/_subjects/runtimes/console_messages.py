"""What ttt and the host of a console game say to each other, in any language.

The host runs inside the program's process, so it knows when the program waits for input. It gets
two pipes of its own as its last two arguments. Each request is one line, with tabs between its
parts, and gets one `Report`, as a JSON object on one line:

    start  SCRIPT  FILE    run the program from a fresh start
    type   SCRIPT  TEXT    give it this line of input
    stop                   give up this game. Only a host that `can_restart` is told so

`_model/choices.py` explains scripts. A host that forks also takes the request in `python/line.py`.
The environment has TTT_MOST_BRANCHES, for the rolls of one turn. It has TTT_REAL if the game must
take no shortcut, and such a process is used for no second game.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

MOST_OUTPUT = 1 << 20  # bytes, after one request


class Request(NamedTuple):
    verb: str
    script: str = ""
    text: str = ""

    def as_line(self) -> bytes:
        return "\t".join(self).encode()

    @classmethod
    def from_line(cls, line: bytes) -> "Request":
        return cls(*line.decode().removesuffix("\n").split("\t", 2))


class Report(NamedTuple):
    """Sent whenever the program wants input, or has stopped. A key may be left out."""

    state: Literal["waiting", "ended", "crashed", "flooded"]
    printed: str = ""
    error: str = ""
    doubt: str = ""  # why a crash might be ttt's doing
    only_a_status: bool = False  # of the crash, with no trace: it may have exited so on purpose
    widths: Sequence[int] = ()  # while exploring, how many branches each roll had
    script: str = ""  # repeats exactly these rolls; empty if there were none
    capped: bool = False  # the rolls have too many branches
    unseen_source: str = ""  # of chance, which it has used and no script controls
    can_restart: bool = False  # the next game in this process would have a fresh start
