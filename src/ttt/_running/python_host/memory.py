"""Sees what each call changes outside itself, and follows that in all later calls.

Once a variable has been seen to change, it is given to the engine as a followed value. A count
that is only printed, or a value that is overwritten before it is read, then does no harm. If it
steers a later call in any way, the watcher hears of it.
"""

from collections.abc import Collection, Iterable
from types import ModuleType
from typing import Any

from ttt._running.protocol import Changes
from ttt._running.python_host.caches import Caches
from ttt._running.python_host.standins import holds_stand_in
from ttt._running.python_host.writes import Write
from ttt._running.watching import conversions
from ttt._running.watching.followed import Followed, is_followed, unwrapped
from ttt._running.watching.holders import MISSING, Holder
from ttt._running.watching.snapshot import Snapshot
from ttt._running.watching.watcher import Cause, watcher

_ORDINARY = object()
_MOST_FLAGS_IN_A_LIST = 2  # a longer list is a board or the like, with too many ways to try


def _kind_of(value: Any) -> Any:
    """`is None`, `is True` and `hasattr` cannot be followed, so each of those is its own kind."""
    is_unique = value is None or value is MISSING or type(value) is bool
    return value if is_unique else _ORDINARY


def _is_number(value: Any) -> bool:
    return type(unwrapped(value)) in (int, float)


class _Variable:
    """One place whose value an earlier call, or code that was not run, may have changed."""

    def __init__(self, holder: Holder, key: Any, cause: Cause) -> None:
        self._holder, self._key, self.cause = holder, key, cause
        self.examples: dict[Any, Any] = {}  # one value of each kind that it has had

    def add_example(self, value: Any) -> None:
        if value is not MISSING or self._holder.kind == "variables":
            self.examples.setdefault(_kind_of(value), value)

    def follow(self) -> None:
        value = self._holder.get(self._key)
        if value is MISSING and self._holder.kind != "variables":
            return
        watcher.last_followed = self.cause
        self.add_example(value)
        if self._holder.kind != "list" or len(self._holder.copy) <= _MOST_FLAGS_IN_A_LIST:
            value = self._of_any_kind(value)
            can_stand_in = _kind_of(value) is _ORDINARY
        else:
            can_stand_in = value is not None
        if can_stand_in and not is_followed(value):
            value = Followed(value, self.cause, on_emptied=self.release)
        self._holder.put(self._key, value)

    def _of_any_kind(self, value: Any) -> Any:
        """Which kind it is counts as a decision, so that the call is tried with each."""
        *kinds, chosen = self.examples
        for kind in kinds:
            if watcher.decide(self.cause, kind is _kind_of(value)):
                chosen = kind
                break
        return value if chosen is _kind_of(value) else self.examples[chosen]

    def release(self) -> None:
        value = self._holder.get(self._key)
        if is_followed(value):
            self._holder.put(self._key, unwrapped(value))


class Memory:
    def __init__(self, roots: Iterable[Any], given: dict[str, Any]) -> None:
        """ttt sets the `given` variables before each call, so nothing is remembered in them."""
        self._given = given.keys()
        self._snapshot = Snapshot(roots, ignored=given.values())
        self._variables: dict[tuple[int, Any], _Variable] = {}
        self._tables: set[str] = set()
        self._changed_at_first: set[str] = set()
        self._is_first_call = True
        self.has_unset = False
        self.caches = Caches()
        self.cannot_follow: Cause | None = None
        self.unrun_imports: set[str] = set()
        self._follow_iterators()

    @property
    def cached_functions(self) -> set[str]:
        return self._snapshot.cached_functions

    def changes(self) -> Changes:
        return Changes(
            followed=[name for each in self._variables.values() if (name := each.cause.remembered)],
            tables=sorted(self._tables),
            others=sorted(self._changed_at_first | self._snapshot.unseen),
        )

    def suspect(self, writes: Collection[Write], owner: str) -> None:
        """Follow what the engine's own program would have changed before it called the engine."""
        for write in writes:
            if write.name in self._given:
                continue
            holders = self._snapshot.holders_of_variable(write.name, write.is_attribute)
            matters_anyway = write.may_add_it or not write.is_attribute or write.name == "environ"
            if not holders and matters_anyway:
                self.cannot_follow = Cause(unset=write.name)
            for holder in holders:
                value = holder.get(write.name)
                if write.changes(value) and not holds_stand_in(value):
                    name = write.name if holder.is_a_modules else owner + write.name
                    self._follow_unset(holder, write.name, Cause(unset=name))

    def _follow_unset(self, holder: Holder, key: str, cause: Cause) -> None:
        self.has_unset = True
        variable, value = self._follow(holder, key, cause), holder.get(key)
        if value is None:
            self.cannot_follow = cause
        elif type(value) is bool:
            variable.add_example(not value)

    def watch_too(self, module: ModuleType) -> None:
        """For one that is imported during a call."""
        self._changed_at_first.add(module.__name__)
        self._snapshot.add("", module)

    def before_call(self) -> None:
        for variable in self._variables.values():
            if watcher.following:
                variable.follow()
            else:
                variable.release()

    def after_call(self) -> None:
        if self._snapshot.has_changed():
            changed = self._snapshot.changed_holders()
            for holder in changed:
                self._note(holder)
            self._snapshot.take_again(changed)
            self._follow_iterators()
        self._is_first_call = False

    def _note(self, holder: Holder) -> None:
        if holder.kind == "set":
            self._note_growth(holder)
        elif holder.changed_as_a_whole() and self._is_first_call:
            self._changed_at_first.add(holder.name)
        elif holder.changed_as_a_whole():
            self._follow_everywhere(holder.name, holder.thing)
        else:
            for key, before, now in holder.differences():
                is_given = holder.kind == "variables" and key in self._given
                if not is_given and (id(holder), key) not in self._variables:
                    self._note_place(holder, key, before, now)

    def _note_growth(self, holder: Holder) -> None:
        self.caches.tables.setdefault(holder, holder.copy)
        (self._changed_at_first if self._is_first_call else self._tables).add(holder.name)
        if any(key not in holder.thing for key in self.caches.tables[holder]):
            self._follow_everywhere(holder.name, holder.thing)  # it is being used up, not filled

    def _note_place(self, holder: Holder, key: Any, before: Any, now: Any) -> None:
        name = holder.name_of(key)
        is_a_count = _is_number(before) and _is_number(now)
        is_an_entry = holder.kind == "dict" and (
            before is MISSING or now is MISSING or name in self._tables
        )
        if is_a_count or not (is_an_entry or self._is_first_call):
            self._follow(holder, key, Cause(remembered=name)).add_example(before)
            if holder.kind == "list":
                self._tables.add(name)
            return
        # Real games meet what only the first call changes just once, in a fresh process. The
        # parent tests that, and it tests that a table which gains entries is no more than a cache.
        if is_an_entry:
            self._note_growth(holder)
        else:
            self._changed_at_first.add(name)
        self._snapshot.add(name, now, holder, key)

    def _follow_iterators(self) -> None:
        while self._snapshot.iterators:
            self._follow_everywhere(*self._snapshot.iterators.pop())

    def _follow_everywhere(self, name: str, value: Any) -> None:
        for holder, key in self._snapshot.places[id(value)]:
            if holder is None:  # it is in a tuple or the like, where nothing can take its place
                self.cannot_follow = Cause(remembered=name)
            else:
                self._follow(holder, key, Cause(remembered=name))

    def _follow(self, holder: Holder, key: Any, cause: Cause) -> _Variable:
        conversions.start_following()
        return self._variables.setdefault((id(holder), key), _Variable(holder, key, cause))
