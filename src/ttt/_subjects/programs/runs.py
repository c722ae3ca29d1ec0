"""Starts the program as often as needed, and spares it slow work that it has done before."""

import copy
import time
from collections.abc import Iterable
from threading import Lock
from typing import NamedTuple

from ttt._model.closable import Closable
from ttt._model.errors import Hung
from ttt._model.results import Step
from ttt._model.text import keys_listed, one_line
from ttt._subjects.programs.screen import Action, Keypad, Rolls, Screen, Seen, Session

MOST_SNAPSHOTS = 40
# These decide only what is kept, never what is found. A first reply takes a ninth of an opening.
_SLOW_SECONDS = 0.02
_SHARE_OF_THE_SLOWEST = 1 / 20


class Input(NamedTuple):
    action: Action
    script: str  # for the rolls that follow it


# All that was done to a run. The first input, whose action is empty, stands for starting it.
Route = tuple[Input, ...]


# Names a state of the program. Where an action took no rolls, its script is left out.
_Key = tuple[object, ...]


class _Snapshot(NamedTuple):
    session: Session  # never played, only forked
    seen: tuple[Seen, ...]
    seconds: float  # that it saves


class Runner(Closable):
    """Where the driver can fork, the state after a slow step is kept, and later runs copy it."""

    def __init__(
        self,
        screen: Screen,
        *,
        faithful: bool = False,
        forks: bool = True,
        jobs: int = 1,
        heir: "Runner | None" = None,
    ) -> None:
        """Runs that are no copies themselves may leave their slow steps to an `heir`."""
        self.screen = screen
        self.faithful = faithful
        self.jobs = jobs
        self.keeper = heir or self
        self.forks = forks and screen.forks
        self._snapshots: dict[_Key, _Snapshot] = {}
        self._slowest = 0.0
        self._lock = Lock()

    def close(self) -> None:
        self._forget(keep=0)

    def follow(self, route: Iterable[Input], keypad: Keypad | None = None) -> "ProgramRun":
        with ProgramRun(self, keypad).closed_on_error() as run:
            for action, script in route:
                run.act(action, script)
        return run

    def make_room(self) -> None:
        """Call it only while no run is open."""
        self._forget(keep=MOST_SNAPSHOTS // 2)

    def recall(self, key: _Key) -> tuple[Seen, ...] | None:
        snapshot = self._snapshots.get(key)
        return snapshot.seen if snapshot else None

    def copy_of(self, key: _Key) -> Session:
        with self._lock:
            twin = self._snapshots[key].session.fork()
        assert twin is not None  # a snapshot is itself a fork, and has done nothing since
        return twin

    def keep_if_slow(self, run: "ProgramRun", seconds: float) -> None:
        self._slowest = max(self._slowest, seconds)
        is_slow = seconds > max(_SLOW_SECONDS, self._slowest * _SHARE_OF_THE_SLOWEST)
        is_slow |= len(run.route) == 1
        if not self.forks or not is_slow:
            return
        with self._lock:
            has_room = len(self._snapshots) < MOST_SNAPSHOTS and run.key not in self._snapshots
            if has_room and (twin := run.session().fork()):
                self._snapshots[run.key] = _Snapshot(twin, run.seen, seconds)

    def _forget(self, keep: int) -> None:
        by_worth = sorted(self._snapshots, key=lambda key: -self._snapshots[key].seconds)
        for key in by_worth[keep:]:
            self._snapshots.pop(key).session.close()


class ProgramRun(Closable):
    """One run of the program, with all that was done to it and all that it showed."""

    def __init__(self, runner: Runner, keypad: Keypad | None) -> None:
        self.route: Route = ()
        self.seen: tuple[Seen, ...] = ()  # one for each input
        self.is_typed = runner.screen.is_typed
        # What a driver for a mouse shows depends on the keypad.
        self.key: _Key = () if self.is_typed else (keypad,)
        self._runner = runner
        self._keypad = keypad
        self._session: Session | None = None  # none is needed while a snapshot has the answer

    @property
    def latest(self) -> Seen:
        return self.seen[-1]

    @property
    def transcript(self) -> tuple[Step, ...]:
        return tuple(
            Step(done.action, seen.text, seen.picture)
            for done, seen in zip(self.route, self.seen, strict=True)
        )

    def session(self) -> Session:
        if self._session is None:
            self._session = self._runner.copy_of(self.key)
        return self._session

    def act(self, action: Action, script: str) -> Seen:
        route = (*self.route, Input(action, script))
        without_rolls, with_rolls = (*self.key, action), (*self.key, Input(action, script))
        for key in (without_rolls, with_rolls):
            if remembered := self._runner.recall(key):
                self.close()
                self.route, self.key, self.seen = route, key, remembered
                return self.latest
            if not self.is_typed and self._keypad and self._runner.recall((None, *key[1:])):
                self.close()  # it was kept before the keypad was known
                self._session = self._runner.copy_of((None, *key[1:]))
                self._runner.screen.look_at(self._session, self._keypad)
                self.route, self.key, self.seen = route, key, (*self.seen, self._session.seen)
                return self.latest
        began = time.monotonic()
        if self.route:
            seen = self._act_in_time(route)
        else:
            self._session = self._runner.screen.start(script, self._keypad, self._runner.faithful)
            seen = self._session.seen
        self.route, self.seen = route, (*self.seen, seen)
        self.key = without_rolls if seen.rolls == Rolls() else with_rolls
        self._runner.keeper.keep_if_slow(self, time.monotonic() - began)
        return seen

    def _act_in_time(self, route: Route) -> Seen:
        """Takes the route's last input."""
        try:
            return self.session().act(*route[-1])
        except Hung as error:
            keys = one_line(keys_listed([done.action for done in route[1:]]), 400)
            error.say_when(f"It hung after ttt {'typed' if self.is_typed else 'clicked'}: {keys}.")
            raise

    def fork(self) -> "ProgramRun | None":
        if not self._runner.forks:
            return None
        twin = copy.copy(self)
        if self._session is None:
            return twin
        twin._session = self._session.fork()
        return twin if twin._session else None

    def close(self) -> None:
        session, self._session = self._session, None
        if session:
            session.close()
