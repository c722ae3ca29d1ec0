"""Starts the program as often as needed, and spares it slow work that it has done before."""

import time
from collections.abc import Iterable
from threading import Lock
from typing import NamedTuple, Self

from ttt._model.results import Step
from ttt._subjects.programs.screen import Action, Keypad, Rolls, Screen, Seen, Session

MOST_SNAPSHOTS = 24
_SLOW_SECONDS = 0.02  # this decides only what is kept, never what is found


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


class Runner:
    """Where the driver can fork, the state after a slow step is kept, and later runs copy it."""

    def __init__(self, screen: Screen, *, faithful: bool = False, forks: bool = True) -> None:
        self.screen = screen
        self.faithful = faithful
        self.forks = forks and screen.most_sessions > MOST_SNAPSHOTS
        self._snapshots: dict[_Key, _Snapshot] = {}
        self._slowest = 0.0
        self._lock = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._forget()

    def follow(self, route: Iterable[Input], keypad: Keypad | None = None) -> "ProgramRun":
        run = ProgramRun(self, keypad)
        try:
            for action, script in route:
                run.act(action, script)
        except BaseException:
            run.close()
            raise
        return run

    def rolls_of(self, route: Route) -> str:
        """The exact rolls that a route takes, with a "/" between its inputs."""
        with self.follow(route) as run:
            return "/".join(seen.rolls.script for seen in run.seen)

    def make_room(self) -> None:
        """Call it only while no run is open."""
        if len(self._snapshots) > MOST_SNAPSHOTS // 2:
            self._forget()

    def recall(self, key: _Key) -> tuple[Seen, ...] | None:
        snapshot = self._snapshots.get(key)
        return snapshot.seen if snapshot else None

    def copy_of(self, key: _Key) -> Session:
        with self._lock:
            copy = self._snapshots[key].session.fork()
        assert copy is not None  # a snapshot is itself a fork, and has done nothing since
        return copy

    def keep_if_slow(self, run: "ProgramRun", seconds: float) -> None:
        self._slowest = max(self._slowest, seconds)
        is_slow = seconds > max(_SLOW_SECONDS, self._slowest / 4) or len(run.route) == 1
        if not self.forks or not is_slow or not run.may_be_kept:
            return
        with self._lock:
            has_room = len(self._snapshots) < MOST_SNAPSHOTS and run.key not in self._snapshots
            if has_room and (copy := run.session().fork()):
                self._snapshots[run.key] = _Snapshot(copy, run.seen)

    def _forget(self) -> None:
        while self._snapshots:
            _, snapshot = self._snapshots.popitem()
            snapshot.session.close()


class ProgramRun:
    """One run of the program, with all that was done to it and all that it showed."""

    def __init__(self, runner: Runner, keypad: Keypad | None) -> None:
        self.route: Route = ()
        self.seen: tuple[Seen, ...] = ()  # one for each input
        self.is_typed = runner.screen.is_typed
        # What a driver for a mouse shows depends on the keypad, or on the one that it is trying.
        self.key: _Key = () if self.is_typed else (keypad,)
        self.may_be_kept = self.is_typed or keypad is not None
        self._runner = runner
        self._keypad = keypad
        self._session: Session | None = None  # none is needed while a snapshot has the answer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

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
        began = time.monotonic()
        if self.route:
            seen = self.session().act(action, script)
        else:
            self._session = self._runner.screen.start(script, self._keypad, self._runner.faithful)
            seen = self._session.seen
        self.route, self.seen = route, (*self.seen, seen)
        self.key = without_rolls if seen.rolls == Rolls() else with_rolls
        self._runner.keep_if_slow(self, time.monotonic() - began)
        return seen

    def fork(self) -> "ProgramRun | None":
        if not self._runner.forks:
            return None
        copy = ProgramRun(self._runner, self._keypad)
        copy.route, copy.key, copy.seen = self.route, self.key, self.seen
        if self._session is None:
            return copy
        copy._session = self._session.fork()
        return copy if copy._session else None

    def close(self) -> None:
        session, self._session = self._session, None
        if session:
            session.close()
