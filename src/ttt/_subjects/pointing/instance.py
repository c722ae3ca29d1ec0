"""The interface to a running page or window."""

from abc import abstractmethod

from ttt._model.closable import Closable
from ttt._model.obstacle_kinds import Obstacle
from ttt._subjects.runtimes.pointer_messages import Command, Report


class Instance(Closable):
    """One fresh run of a program, with ttt's agent inside it. Its first command is "start"."""

    @abstractmethod
    def perform(self, command: Command) -> Report:
        """Raises GaveUp if the program does not come to rest in time."""

    @abstractmethod
    def picture(self) -> bytes:
        """A PNG of the program as it is now. Only a faithful run is asked."""

    def withheld(self) -> Obstacle | None:
        """What ttt kept from the program, which may explain an error or a missing board."""
        return None

    def fork(self) -> "Instance | None":
        return None
