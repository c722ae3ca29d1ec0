"""All that the learner knows of a console, a page or a window. Each driver provides a `Screen`.

A driver only suggests: what a menu might take, which nine keys might be the board's, and how the
board might be read. The learner tries each suggestion, and keeps what obeys the rules.

Everything that is done to a program comes with a script for the rolls that it takes until it next
waits for the person. `_model/choices.py` explains scripts.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from ttt._model.closable import Closable
from ttt._model.errors import GaveUp
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_programs import TooManyRollsInTurn

# One line to type, or one thing to click. It is shown to people, and --menu takes the same text.
Action = str
# What makes one move. Most keys are one action; a row and then a column are two.
Key = tuple[Action, ...]
# The nine keys, in any order. The learner finds out which place each of them marks.
Keypad = tuple[Key, ...]
# The symbol on each of the nine places, row by row. Symbols are only compared, so a mark must be
# the same everywhere. Hover effects, highlights and half-drawn marks should not show in them.
Frame = tuple[str, ...]
# A referee's actions, for a screen that has a `wait`. Once a session is told to watch, it really
# clicks taken cells and puts all words in `text`. With two people, it tells their marks apart.
WATCH, WATCH_TWO, WAIT = "(watch)", "(watch two people)", "(wait)"


class Flooded(GaveUp):
    """It printed without end. In a trial, that means no more than that the answer was wrong."""


class Rolls(NamedTuple):
    """The rolls that a program took after one action."""

    widths: tuple[int, ...] = ()  # while exploring: how many branches each roll had
    script: str = ""  # repeats exactly these rolls; empty if there were none
    capped: bool = False  # there were too many branches, so the later rolls were sampled
    unenumerated: Obstacle | None = None  # it used something that no script controls


class Seen(NamedTuple):
    """What a program did after one action, until it waited for the person again or stopped."""

    # "crashed" is any uncaught error, even if a page goes on. It counts only if no reply comes.
    state: Literal["waiting", "ended", "crashed"] = "waiting"
    shown: Any = None  # for the driver's own views, such as a frame after every timer and dialog
    text: str = ""  # for people: what it printed, or the words of its dialogs
    picture: bytes = b""  # for people: a PNG that shows the reply. Only from a faithful session
    question: str = ""  # tells menus apart: the same as before if the action had no effect
    selected: tuple[str, ...] = ()  # the options that are chosen now, each as its action
    rolls: Rolls = Rolls()
    error: str = ""  # the traceback of a crash
    excuse: Obstacle | None = None  # why a failure here might be ttt's doing
    only_a_status: bool = False  # of the crash, with no trace: it may have exited so on purpose
    persons_mark: str = ""  # X or O, where `shown` does not tell and the driver can


def why_unenumerated(seen: Iterable[Seen]) -> Obstacle | None:
    for each in seen:
        if each.rolls.unenumerated:
            return each.rolls.unenumerated
        if each.rolls.capped:
            return TooManyRollsInTurn()
    return None


class Choice(NamedTuple):
    """Something to try at a menu."""

    action: Action
    offered: bool = True  # else it is a guess
    hinted: bool = False  # the screen shows this word, and the source has it as a string


def _lines_in(seen: Seen) -> list[str]:
    return [" ".join(line.split()) for line in seen.text.splitlines() if line.strip()]


class View(NamedTuple):
    """One way to read the board."""

    frames: Callable[[Seen], Sequence[Frame]]  # every board that was shown, oldest first
    words: str  # for the reading's line, such as "keys 1 to 9" or "clicks on nine cells"
    keys_in_order: bool = False  # key i is plainly at place i, so the words need not say where
    may_omit_last_move: bool = False  # a console may print "I win" and no last board
    shows_whose_mark: bool = False  # else any mark that a key makes is shown as the person's
    beside: Callable[[Seen], Sequence[str]] = _lines_in  # the words that are not of the board


class Session(Closable):
    """One run of the program. A time-out or a flood raises GaveUp, from any method."""

    seen: Seen  # after the latest action; at first, after starting

    @abstractmethod
    def act(self, action: Action, script: str) -> Seen:
        """Types or clicks, waits until the program is at rest, and sets `seen`.

        An action that cannot be taken, such as a click on something hidden, has no effect.
        """

    @abstractmethod
    def choices(self) -> Sequence[Choice]:
        """What to try here if this is a menu, the likeliest first.

        Controls beside a board count too, such as a level or "computer starts".
        """

    def fork(self) -> "Session | None":
        """An independent copy of the running program, where the driver can make one."""
        return None


class Screen(Closable):
    """A program that is ready to be started, as often as needed. It is closed after the run."""

    most_jobs = 1  # threads that may play at once. With 1, only the caller's thread is used
    forks = False  # its sessions can be copied, and one thread may keep dozens open at once
    is_typed = True  # it asks one question at a time, and takes any text. Else it shows controls
    # Whether its quick sessions only imitate a person. Each loss is then repeated faithfully.
    imitates_input = False
    pause: Action | None = None  # what gets past "press Enter to go on"
    wait: Action | None = None  # what lets it come to rest, and has all its words put in `text`
    assumptions: tuple[str, ...] = ()

    @abstractmethod
    def start(self, script: str, keypad: Keypad | None = None, faithful: bool = False) -> Session:
        """A fresh run, which remembers nothing. Raises BadInput if the program cannot be run.

        `keypad` is the one in use, for a driver that must know where to look. A `faithful` session
        takes no shortcut and makes pictures: a loss, and a sample of other lines, gets one.
        """

    @abstractmethod
    def keypads(self, arrive: Callable[[], Session]) -> Iterable[Keypad]:
        """What might be the board's keys at one point of the menus, the likeliest first.

        `arrive` gives a new session at that point, for the driver to look at, try out and close.
        """

    @abstractmethod
    def views(self, keypad: Keypad, trials: Sequence[Sequence[Seen]]) -> Iterable[View]:
        """How the board might be read, the likeliest first.

        Each trial is one first move: what was seen last before it, then after each action of its
        key. The learner asks after one trial and after three, to give up early, and after all nine.
        """

    def words_for(self, action: Action, asked: Seen) -> str:
        """What the program calls an answer to its menu, such as "Hard"."""
        return action

    def look_at(self, session: Session, keypad: Keypad) -> None:
        """Makes a session that is still in the menus show what it would with this keypad."""

    def close(self) -> None:
        """Ends every process and removes every file that the driver made."""
