"""Runs one call of an engine under the watcher, and reports all that was seen."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from time import perf_counter, process_time
from typing import Any, NamedTuple

from ttt._running.protocol import SLOW_SECONDS, Outcome, Reply, Variation
from ttt._running.python_host.load_errors import PYTHON_2
from ttt._running.python_host.memory import Memory
from ttt._running.python_host.standins import usage
from ttt._running.python_host.time_limit import OutOfTime, Stopped
from ttt._running.python_host.values import encode, sendable
from ttt._running.roll_tree import RollTree
from ttt._running.watching import numpy_generators, origins
from ttt._running.watching.followed import cause_of, is_followed, unwrapped
from ttt._running.watching.rolls import Rolls
from ttt._running.watching.watcher import MOST_DECISIONS, Cause, Decision, gravest, watcher

# Calls the engine, and gives its value, its board and the variables to report.
Invoke = Callable[[], tuple[Any, Any, dict[str, Any]]]
_NOTHING = Cause()


class _Attempt(NamedTuple):
    outcome: Outcome
    error: BaseException | None
    rolls: Rolls
    steered_by: Cause | None
    decisions: list[Decision]
    blanked: list[Variation]  # the outcome without the followed values in it, if it has any


class Runs:
    def __init__(self, max_reruns: int, steered_at_import: Cause | None) -> None:
        self._max_reruns = max_reruns
        self._steered_at_import = steered_at_import
        self._followed_at_import = watcher.last_followed

    def run(self, invoke: Invoke, script: str, memory: Memory | None) -> Reply:
        """With no `memory` it is only a probe."""
        began = perf_counter()
        used_before = process_time() if script != "e" else 0  # too slow to read on every board
        usage.reset()
        attempt = self._attempt(invoke, script, memory)
        if isinstance(attempt.error, Exception) and watcher.last_followed:
            attempt = self._with_plain_values(attempt, invoke, memory)
        slow = perf_counter() - began > SLOW_SECONDS
        cause, variations = attempt.steered_by, attempt.blanked
        if memory:
            if attempt.decisions and not cause and (attempt.rolls.exploring or memory.has_unset):
                cause, variations = self._variations(attempt, invoke, memory)
            if cause:  # so the decisions were not all tried the other way
                cause = gravest([cause, *(decision.cause for decision in attempt.decisions)])
            cause = gravest([memory.cannot_follow, cause])
        cause = cause or self._steered_at_import or _NOTHING
        outcome, rolls = attempt.outcome, attempt.rolls
        return Reply(
            outcome.value,
            outcome.board,
            outcome.read,
            outcome.error,
            slow,
            source=cause.source,
            remembered=cause.remembered,
            unset=cause.unset,
            variations=variations,
            stand_in_used=usage.used,
            stand_in_read=usage.read,
            **(_of_rolls(rolls, used_before) if rolls.given or rolls.widths else {}),
            **(self._of_error(attempt.error, memory) if attempt.error else {}),
        )

    def _attempt(
        self, invoke: Invoke, script: str, memory: Memory | None, forced: tuple[bool, ...] = ()
    ) -> _Attempt:
        rolls, error = Rolls(script, self._max_reruns), None
        watcher.begin(rolls, forced)
        if memory and (rolls.exploring or memory.has_unset):
            memory.before_call()
        try:
            outcome, blanked = _outcome_of(*invoke())
        except BaseException as raised:
            error = raised
            outcome, blanked = Outcome(error=sendable(origins.own_traceback(raised))), []
        numpy_generators.check()
        attempt = _Attempt(outcome, error, rolls, watcher.steered_by, watcher.decisions, blanked)
        watcher.end()
        if memory:
            memory.after_call()
        return attempt

    def _with_plain_values(
        self, failed: _Attempt, invoke: Invoke, memory: Memory | None
    ) -> _Attempt:
        """Code in C refuses a followed value, and a crash from that is not the engine's."""
        cause = watcher.last_followed
        watcher.following = False
        again = self._attempt(invoke, failed.rolls.script, memory)
        watcher.following = True
        if type(again.error) is type(failed.error):
            return failed
        return again._replace(steered_by=cause)

    def _variations(
        self, real: _Attempt, invoke: Invoke, memory: Memory
    ) -> tuple[Cause | None, list[Variation]]:
        """Run it again with each decision going the other way. Those form a tree, as rolls do."""
        for decision in real.decisions:
            if memory.caches.hide(decision.cause):
                return decision.cause, []
        variations = list(real.blanked)
        tree = RollTree()
        tree.grow(tree.take(1)[0], [2] * len(real.decisions))
        while branches := tree.take(1):
            (branch,) = branches
            forced = _ways(real.decisions, turned=branch.choices)
            attempt = self._attempt(invoke, real.rolls.script, memory, forced)
            turned = attempt.decisions[len(branch.choices) - 1 :]
            if not turned:  # a cache answered before the decision came up
                return real.decisions[0].cause, []
            cause = turned[0].cause
            attempts = [attempt]
            if memory.caches.tables:
                afresh = partial(memory.caches.run_without_tables, invoke)
                attempts.append(self._attempt(afresh, real.rolls.script, memory, forced))
            for each in attempts:
                if each.steered_by or each.rolls.widths != real.rolls.widths:
                    return each.steered_by or cause, []
                variations += [Variation(each.outcome, *cause), *each.blanked]
            tree.grow(branch, [2] * len(attempt.decisions))
        return None, variations

    def _of_error(self, error: BaseException, memory: Memory | None) -> dict[str, Any]:
        if isinstance(error, Stopped):
            return {"timed_out" if isinstance(error, OutOfTime) else "waited": True}
        if isinstance(error, MemoryError):
            return {"lacked": "more memory"}
        if isinstance(error, ImportError):
            return {"lacked": f"the module {error.name}"}
        if isinstance(error, OSError):  # such as a terminal, or a folder that its program makes
            return {"lacked": f"something on its own machine ({sendable(str(error))})"}
        if isinstance(error, NameError) and memory and memory.unrun_imports & {error.name, "*"}:
            return {"lacked": f"the {error.name} that its program imports"}
        if isinstance(error, NameError) and PYTHON_2.search(str(error)):
            return {"lacked": "Python 2"}
        if isinstance(error, TypeError) and self._followed_at_import:
            return {"lacked": f"a plain value from {self._followed_at_import.source}"}
        return {}


def _ways(real: list[Decision], turned: tuple[int, ...]) -> tuple[bool, ...]:
    """Branch 0 of a decision is the way that it went in the real run, and branch 1 the other."""
    outcomes = [decision.outcome for decision in real]
    pairs = zip_longest(outcomes, turned, range(MOST_DECISIONS), fillvalue=False)
    return tuple(outcome != bool(is_turned) for outcome, is_turned, _ in pairs)


def _of_rolls(rolls: Rolls, used_before: float) -> dict[str, Any]:
    return {
        "rolls": rolls.replay_script(),
        "widths": tuple(rolls.widths),
        "chance": tuple(map(str, rolls.chance)),
        "seconds": process_time() - used_before if rolls.widths and used_before else 0,
        "capped": rolls.capped,
        "looped": rolls.looped,
    }


def _outcome_of(value: Any, board: Any, read: dict[str, Any]) -> tuple[Outcome, list[Variation]]:
    if type(value) is int and 0 <= value < 256 and board is None:  # by far the most common
        return Outcome(value), []
    causes: list[Cause] = []

    def revealed(part: Any) -> Any:
        if is_followed(part) and (cause := cause_of(part)):
            causes.append(cause)
        return unwrapped(part)

    def blanked(part: Any) -> Any:
        return None if is_followed(part) else part

    def encoded(look: Callable[[Any], Any]) -> Outcome:
        variables = {name: encode(each, look) for name, each in read.items()}
        return Outcome(encode(value, look), encode(board, look), variables)

    outcome = encoded(revealed)
    return outcome, [Variation(encoded(blanked), *causes[0])] if causes else []
