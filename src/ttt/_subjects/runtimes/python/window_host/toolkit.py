"""What the agent needs from tkinter or from pygame."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from ttt._subjects.runtimes.pointer_messages import Appearance, Point

# A small piece of work that may run the program's own code. If that opens a dialog, the step does
# not return until the dialog is answered, and the later steps run inside it.
Step = Callable[[], object]


class Clickable(NamedTuple):
    words: str
    steps: Iterable[Step]
    state: str = ""  # differs once it has been chosen
    is_selected: bool = False


class Toolkit(ABC):
    """Its `install` has it take the agent's steps wherever the program waits for the person."""

    can_fork = False

    def paused(self) -> AbstractContextManager[None]:
        """The time between two commands, in which the process may be forked."""
        return nullcontext()

    def is_idle(self) -> bool:
        return False

    @abstractmethod
    def board(self) -> tuple[Appearance, ...]:
        """The appearance of each place. Empty while no board is on show."""

    @abstractmethod
    def clickables(self) -> list[Clickable]:
        """All but the board."""

    @abstractmethod
    def words(self) -> Iterable[str]:
        """Those on show, but for any that the agent has been told of."""

    @abstractmethod
    def surface(self) -> Point | None:
        """The size of what the program draws on."""

    @abstractmethod
    def drawing(self) -> bytes:
        """Differs wherever the surface looks different."""

    @abstractmethod
    def click_point(self, point: Point) -> Iterable[Step]: ...

    @abstractmethod
    def click_cell(self, cell: int) -> Iterable[Step]: ...

    @abstractmethod
    def pass_time(self, limit: float) -> list[Step]:
        """The steps of the next timer or frame. None if there is none by `limit` on the clock."""

    @abstractmethod
    def picture(self) -> bytes: ...
