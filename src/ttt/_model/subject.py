"""All that the verifier knows of an engine, whether it is a function or a whole program."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from ttt._model.claims import NEVER_LOSES, Claim
from ttt._model.closable import Closable
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.referee import Referee
from ttt._model.results import EngineLabel, LeftOut, Note, Step
from ttt._model.strategy import Answer

# Python orders a set of strings by its hash seed. These are fixed, so that --seed decides nothing.
RECORD_SEED = 0
LIVE_SEED = 1
ONE_SAMPLE = "s0"  # the script for one sample of its rolls


class Turn(NamedTuple):
    """What an engine did with one board, under one script for its rolls."""

    answer: Answer
    rolls: str = ""  # a script that repeats them
    widths: tuple[int, ...] = ()  # while exploring, how many branches each roll had
    obstacle: Obstacle | None = None  # why the game cannot be followed from here
    looped: bool = False  # its rolls came back to a state that is explored already
    capped: bool = False  # its rolls have too many branches
    chance: tuple[str, str] = ("1", "1")  # of these rolls, as a fraction
    seconds: float = 0  # of processor time
    opening: int = 0  # which outcome the rolls in a program's menus had, if this turn made them


class LiveGame(Closable):
    """One game against the running engine. A time-out raises GaveUp."""

    side: str
    marks_swapped = False  # a program has been seen to draw the first player as O

    @abstractmethod
    def play(self, board: str, script: str) -> Turn:
        """Makes the person's move, and gives the engine's reply.

        `board` is the one after that move, or the empty one if the engine begins. A move that ends
        the game is made too, and gets an answer with no cell.
        """

    def fork(self) -> "LiveGame | None":
        """An independent copy, where one can be made."""
        return None

    @property
    def transcript(self) -> tuple[Step, ...]:
        """What a program was given, and what it showed."""
        return ()


class Player(ABC):
    """The engine as one side, after one way through its menus."""

    side: str
    menu: tuple[str, ...] = ()
    words: tuple[str, ...] = ()  # what the program calls each of those answers
    selected: tuple[str, ...] = ()  # the options that it shows as chosen
    is_a_detour = False  # its answers lead back to a menu, or were not on offer
    same_screen_as: tuple[str, ...] | None = None  # its menu without a control that changed nothing
    referee: Referee | None = None  # a program has one
    most_jobs = 1  # threads that may play at once. With 1, only one game is open at a time
    imitates_input = False  # its quick games take a shortcut, so losses are played for real too

    @abstractmethod
    def start(self, seed: int, real: bool = False) -> LiveGame:
        """A game from a fresh start. Those of different seeds share no process.

        A `real` one is no copy, and takes no shortcut.
        """

    @abstractmethod
    def games_in_a_row(self, seconds: float, real: bool = False) -> Generator[LiveGame, None, None]:
        """Games in one process. Each comes once the one before it has been played to its end."""

    @abstractmethod
    def can_fork(self) -> bool: ...

    def obstacles(self) -> Sequence[Obstacle]:
        """Those that belong to no one game."""
        return ()

    def notes(self) -> Sequence[Note]:
        return ()


class Pool(Protocol):
    """The processes of a function, which can be asked about any board, in any order."""

    @property
    def output(self) -> str: ...

    def answers(
        self, side: str, boards: Iterable[str], watch: Callable[[int], None]
    ) -> Iterator[Answer]:
        """All that it may do on each board, under every roll."""

    def play(self, side: str, board: str, rolls: str = "") -> Answer:
        """One answer, under the given rolls."""


class Function(NamedTuple):
    recorded: Pool  # its answers make the record
    live: Pool  # other processes, which test the record
    may_remember: bool = True  # a built-in engine or a stored file does not


class Subject(NamedTuple):
    """What a verdict is about."""

    label: EngineLabel
    game: Game
    players: Iterable[Player]  # a program's are found as they are first asked for
    function: Function | None = None  # a program has none
    notes: tuple[Note, ...] = ()
    left_out: Callable[[], Iterable[LeftOut]] = tuple  # call it once the players are found
    for_two_people: Callable[[], Iterable[Referee]] = tuple  # and this too
    claims: Sequence[Claim] = (NEVER_LOSES,)  # those about moves
    best_level_decides: bool = False
