"""All that the verifier knows of how a program keeps the rules."""

from abc import ABC, abstractmethod
from collections.abc import Container, Sequence
from typing import NamedTuple

from ttt._model.obstacle_kinds import Obstacle
from ttt._model.results import Step


class KnownGame(NamedTuple):
    moves: tuple[int, ...]
    rolls: tuple[str, ...] = ()  # the exact ones, for each input


class Breach(NamedTuple):
    rule: str
    what: str  # a sentence


class Trial(NamedTuple):
    """What came of playing one known game, with an eye on the rules."""

    moves: tuple[int, ...]  # as far as it went
    transcript: tuple[Step, ...]
    breach: Breach | None = None
    obstacle: Obstacle | None = None  # why the game could not be followed to its end
    taken_cells_tried: int = 0
    marks: str = ""  # the first player's. "X wins" means the same only under the same marks
    earlier_words: tuple[str, ...] = ()  # the lines beside the board, while the game went on
    last_words: tuple[str, ...] = ()  # and those at its end
    after_enter: tuple[str, ...] = ()  # a console may hold its result back until then


class Referee(ABC):
    most_jobs = 1
    shows_only_words = True  # else a picture or a colour may be what names the result

    @abstractmethod
    def trial(self, game: KnownGame, try_taken_on: Container[str], real: bool = False) -> Trial:
        """On those boards it first tries each cell that is taken. A time-out raises GaveUp."""

    def obstacles(self) -> Sequence[Obstacle]:
        """Those that belong to no one game."""
        return ()
