"""What has been seen of the current run. A process has one watcher, to which all else reports."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ttt._running.watching.rolls import Rolls

MOST_DECISIONS = 4  # in one run; with more, there are too many ways to try them all


class Cause(NamedTuple):
    """Something that may steer an engine, besides its board and its enumerated rolls."""

    source: str = ""  # such as "the clock"
    remembered: str = ""  # or a variable whose value an earlier call left
    unset: str = ""  # or a variable that code which was not run would have changed


def gravest(causes: Iterable[Cause | None]) -> Cause | None:
    """The first, but an unset variable goes before all others: it puts a loss in doubt as well."""
    return max(filter(None, causes), key=lambda cause: bool(cause.unset), default=None)


class Decision(NamedTuple):
    """An `if`, a `while` or the like that tested a followed value."""

    cause: Cause
    outcome: bool


class Watcher:
    def __init__(self) -> None:
        self.rolls: Rolls | None = None  # with none, generators run for real
        self.steered_by: Cause | None = None
        self.decisions: list[Decision] = []
        self._forced_decisions: Sequence[bool] = ()
        # If false, the clock gives plain values, and to read it at all is to be steered by it.
        self.following = True
        self.last_followed: Cause | None = None
        self.loading = False  # the engine's files are being imported, before any run
        self.whole_program = False  # it starts afresh for each game, so its seeds hide nothing
        self.on_steered: Callable[[Cause], None] = lambda cause: None

    def begin(self, rolls: Rolls | None, forced_decisions: Sequence[bool] = ()) -> None:
        self.rolls = rolls
        self.steered_by = None
        self.decisions = []
        self._forced_decisions = forced_decisions
        self.last_followed = None

    def end(self) -> None:
        """Leaves the run's list of decisions as it is, whatever is compared afterwards."""
        self.rolls = None
        self.decisions = []

    def steered(self, cause: Cause) -> None:
        self.steered_by = gravest([self.steered_by, cause])
        self.on_steered(cause)

    def decide(self, cause: Cause, outcome: bool) -> bool:
        """The way that a test of a followed value goes. It is the real one, unless it is forced."""
        number = len(self.decisions)
        if number < len(self._forced_decisions):
            outcome = self._forced_decisions[number]
        if self.loading or number >= MOST_DECISIONS:
            self.steered(cause)
        else:
            self.decisions.append(Decision(cause, outcome))
        return outcome


watcher = Watcher()
