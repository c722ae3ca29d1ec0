"""The errors for a program in which no game was found."""

from ttt._model.errors import BadInput
from ttt._model.results import Step


class Unplayable(BadInput):
    """The transcript shows how far ttt got."""

    def __init__(self, message: str, transcript: tuple[Step, ...] = ()) -> None:
        super().__init__(message)
        self.transcript = transcript


class ForTwoPeople(Unplayable):
    """It has no computer player, so only its rules can be judged."""


class InPython2(Unplayable):
    """It fails on this Python as only code for Python 2 does."""


class NeverAsks(Unplayable):
    """It ran to its end without waiting for the person, so there is no game in it."""
