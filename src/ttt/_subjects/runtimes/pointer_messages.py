"""What ttt says to its agent inside a page or a window, and what the agent answers.

After every command the agent lets the program's time pass, until the nine places have looked the
same for `patience` seconds of it. Then it reports. `javascript/page_host/` speaks this as JSON.
"""

from typing import Literal

from msgspec import Struct

Point = tuple[float, float]
# All that can be seen of one place, as features such as "text:X", "class:ring" or "pixel:7:f00".
Appearance = frozenset[str]

NOWHERE = (-1, -1)  # to click there is only to wait
PIXEL_BLOCKS = 6  # a drawn place is seen as this many blocks across and down
SURFACE_BLOCKS = 36  # and so is the whole surface


class Area(Struct, frozen=True):
    """A part of the surface, which is the canvas or the window that the program draws on."""

    left: float
    top: float
    width: float
    height: float

    @property
    def middle(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2


class Command(Struct, frozen=True):
    kind: Literal["start", "control", "cell", "point", "wait"]
    patience: float
    areas: tuple[Area, ...] = ()  # the nine places, if they are drawn and not elements or widgets
    script: str = ""  # for the rolls. A wait goes on with the script before it
    words: str = ""  # of the control to click
    cell: int = 0
    point: Point = (0, 0)
    ends_game: bool = False  # stop as soon as the click shows, before the board can be wiped
    reads_words: bool = False


class Setup(Struct, frozen=True):
    """What holds for one whole run."""

    most_branches: int
    faithful: bool


class RollsTaken(Struct, frozen=True):
    """The rolls since the latest command that was no wait."""

    widths: tuple[int, ...] = ()
    script: str = ""
    capped: bool = False
    unseen_source: str = ""  # something that no script controls, such as "a server"


class Observation(Struct, frozen=True):
    board: tuple[Appearance, ...]  # row by row; none while no board is on show
    rolls: RollsTaken


class Survey(Struct, frozen=True):
    """All that there is to click, which matters only before the game."""

    controls: tuple[str, ...] = ()  # by their words
    state: str = ""  # of the controls and the words around them
    surface: Point | None = None  # its width and height
    drawing: str = ""  # a fingerprint of all that is on the surface
    selected: tuple[str, ...] = ()  # the options that are chosen now, in the words of controls


class Report(Struct, frozen=True):
    observations: tuple[Observation, ...]  # oldest first. The last shows the program at rest
    survey: Survey | None = None
    dialogs: tuple[str, ...] = ()  # and all other words that were shown, if it `reads_words`
    error: str = ""
    is_idle: bool = False  # no timer is set, so waiting longer is of no use
    has_ended: bool = False
