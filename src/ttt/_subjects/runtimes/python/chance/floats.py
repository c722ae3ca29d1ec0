"""A random float that has no value yet, only the interval that it is known to lie in.

`random()` is k / 2**53 for a whole k. Scaling keeps the order of the k, so each outcome of a
comparison or a rounding is one stretch of them, found exactly by bisection with real floats:

    random() * 3      0 ---------- 1 ---------- 2 ---------- 3
    int(...)          |     0      |     1      |     2      |
"""

import math
import operator
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Any

from ttt._subjects.runtimes.python.chance.rolls import Rolls
from ttt._subjects.runtimes.python.chance.taint import is_tainted, swapped
from ttt._subjects.runtimes.python.chance.watcher import watcher

_GRID = 2**53
_OTHER_USE = "a random float that is not just scaled, compared and rounded"
_KEPT = "a random number kept from an earlier call"


def float_roll(rolls: Rolls, listed: bool) -> Any:
    """What `random()` returns. One that is not `listed` is left out of a replay."""
    if not rolls.branching:
        value = rolls.plain_float()
        if listed:
            rolls.given.append(value)
        return value
    interval = Interval(rolls)
    if listed:
        rolls.given.append(interval.middle)
    return FloatRoll(interval, lambda k: k / _GRID)


class Interval:
    def __init__(self, rolls: Rolls) -> None:
        self._rolls = rolls
        self._span = range(_GRID)

    def middle(self) -> float:
        return self._span[len(self._span) // 2] / _GRID

    def split(self, outcome: Callable[[int], int]) -> int:
        """Branch on a whole-number outcome that only rises, or only falls, with k."""
        if self._rolls is not watcher.rolls:
            return outcome(self.pin())
        first, last = outcome(self._span[0]), outcome(self._span[-1])
        if first == last:
            return first

        def rank(k: int) -> int:
            return abs(outcome(k) - first)

        wanted = self._rolls.branch(abs(last - first) + 1)
        low = bisect_left(self._span, wanted, key=rank)
        reached = rank(self._span[low])  # where no k gives the wanted outcome, the next one
        narrowed = self._span[low : bisect_right(self._span, reached, key=rank)]
        self._rolls.weigh(len(narrowed) if reached == wanted else 0, len(self._span))
        self._span = narrowed
        return outcome(narrowed[0])

    def pin(self) -> int:
        """Settle on one value, which makes the run a sample."""
        watcher.note_source(_OTHER_USE if self._rolls is watcher.rolls else _KEPT)
        k = self._span[self._rolls.spare.randrange(len(self._span))]
        self._span = range(k, k + 1)
        return k


def _is_number(value: Any) -> bool:
    return issubclass(type(value), int | float)


def _is_finite(value: Any) -> bool:
    return _is_number(value) and math.isfinite(value)


def _pinned(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *others: operation(float(self), *others)


def _scaling(operation: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def method(self: "FloatRoll", other: Any) -> Any:
        if not _is_finite(other) or (operation is operator.truediv and not other):
            return operation(float(self), other)
        return FloatRoll(self.interval, lambda k: operation(self.at(k), other))

    return method


def _comparing(operation: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def method(self: "FloatRoll", other: Any) -> Any:
        if is_tainted(other):
            return NotImplemented  # Python then asks the tainted value
        if not _is_number(other):
            return operation(float(self), other)
        return bool(self.interval.split(lambda k: int(operation(self.at(k), other))))

    return method


def _rounding(operation: Callable[..., Any]) -> Callable[..., Any]:
    def method(self: "FloatRoll", *digits: Any) -> Any:
        if digits:
            return operation(float(self), *digits)
        return self.interval.split(lambda k: operation(self.at(k)))

    return method


class FloatRoll:
    """Not a subclass of float, or C code could read a value without being seen."""

    def __init__(self, interval: Interval, at: Callable[[int], float]) -> None:
        self.interval = interval
        self.at = at  # its value for each k

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return float  # so that `isinstance` sends it the way that a real float would go

    def __float__(self) -> float:
        return self.at(self.interval.pin())

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, int | float):
            return NotImplemented
        return bool(self >= other and self <= other)

    def __bool__(self) -> bool:
        return self != 0

    def __neg__(self) -> Any:
        return self * -1

    def __floordiv__(self, other: Any) -> Any:
        if not _is_finite(other) or not other:
            return float(self) // other
        return float(self.interval.split(lambda k: int(self.at(k) // other)))

    def __getattr__(self, name: str) -> Any:
        getattr(0.5, name)  # raises for what a float lacks, without ending the proof
        return getattr(float(self), name)

    __add__ = __radd__ = _scaling(operator.add)
    __mul__ = __rmul__ = _scaling(operator.mul)
    __sub__, __rsub__ = _scaling(operator.sub), _scaling(swapped(operator.sub))
    __truediv__, __rtruediv__ = _scaling(operator.truediv), _pinned(swapped(operator.truediv))
    __lt__, __le__ = _comparing(operator.lt), _comparing(operator.le)
    __gt__, __ge__ = _comparing(operator.gt), _comparing(operator.ge)
    __int__ = __trunc__ = _rounding(int)
    __floor__, __ceil__, __round__ = _rounding(math.floor), _rounding(math.ceil), _rounding(round)
    __mod__, __rmod__ = _pinned(operator.mod), _pinned(swapped(operator.mod))
    __pow__, __rpow__ = _pinned(operator.pow), _pinned(swapped(operator.pow))
    __abs__, __pos__, __divmod__ = _pinned(abs), _pinned(operator.pos), _pinned(divmod)
    __repr__, __format__, __hash__ = _pinned(repr), _pinned(format), _pinned(hash)
