"""A float draw that has no value yet, only the interval that it is known to lie in.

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

GRID = 2**53


class Interval:
    on_stale_use: Any = staticmethod(lambda: None)

    def __init__(self, luck: Any) -> None:
        self.luck, self.span = luck, range(GRID)

    @property
    def middle(self) -> int:
        return self.span[len(self.span) // 2]

    def split(self, outcome: Callable[[int], int]) -> int:
        """Branch on a whole-number outcome that only rises, or only falls, with k."""
        if self.luck.over:
            return outcome(self.pin())
        first, last = outcome(self.span[0]), outcome(self.span[-1])
        if first == last:
            return first
        sign = 1 if last > first else -1

        def rank(k: int) -> int:
            return (outcome(k) - first) * sign

        wanted = self.luck.branch(abs(last - first) + 1)
        low = bisect_left(self.span, wanted, key=rank)
        reached = rank(self.span[low])  # where no k gives the wanted outcome, the next one
        narrowed = self.span[low : bisect_right(self.span, reached, key=rank)]
        self.luck.weigh(len(narrowed) if reached == wanted else 0, len(self.span))
        self.span = narrowed
        return outcome(narrowed[0])

    def pin(self) -> int:
        """Settle on one value, which makes the run a sample."""
        if self.luck.over:
            Interval.on_stale_use()
        self.luck.gap = "a random float that is not just scaled, compared and rounded"
        k = self.luck.spare.choice(self.span)
        self.span = range(k, k + 1)
        return int(k)


def _is_number(value: Any) -> bool:
    return issubclass(type(value), int | float)


def _is_plain(number: Any) -> bool:
    return _is_number(number) and math.isfinite(number)


def _pinned(operation: Callable[..., Any], swapped: bool = False) -> Callable[..., Any]:
    def method(self: "FloatDraw", *others: Any) -> Any:
        value = float(self)
        return operation(*others, value) if swapped else operation(value, *others)

    return method


def _scaling(operation: Callable[[Any, Any], Any], swapped: bool = False) -> Callable[..., Any]:
    def method(self: "FloatDraw", other: Any) -> Any:
        if not _is_plain(other) or (operation is operator.truediv and not other):
            return _pinned(operation, swapped)(self, other)
        at = self.at
        if swapped:
            return FloatDraw(self.interval, lambda k: operation(other, at(k)))
        return FloatDraw(self.interval, lambda k: operation(at(k), other))

    return method


def _comparing(operation: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def method(self: "FloatDraw", other: Any) -> Any:
        if not _is_number(other):
            return _pinned(operation)(self, other)
        return bool(self.interval.split(lambda k: int(operation(self.at(k), other))))

    return method


def _rounding(operation: Callable[..., Any]) -> Callable[..., Any]:
    def method(self: "FloatDraw", *digits: Any) -> Any:
        if digits:
            return _pinned(operation)(self, *digits)
        return self.interval.split(lambda k: operation(self.at(k)))

    return method


class FloatDraw:
    """Not a subclass of float, or C code could read a value without being seen."""

    def __init__(self, interval: Interval, at: Callable[[int], float]) -> None:
        self.interval, self.at = interval, at

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return float  # so that `isinstance` sends it the way that a real draw would go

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
        if not _is_plain(other) or not other:
            return float(self) // other
        return float(self.interval.split(lambda k: int(self.at(k) // other)))

    def __getattr__(self, name: str) -> Any:
        getattr(0.5, name)  # raises for what a float lacks, without ending the proof
        return getattr(float(self), name)

    __add__ = __radd__ = _scaling(operator.add)
    __mul__ = __rmul__ = _scaling(operator.mul)
    __sub__, __rsub__ = _scaling(operator.sub), _scaling(operator.sub, swapped=True)
    __truediv__, __rtruediv__ = _scaling(operator.truediv), _pinned(operator.truediv, swapped=True)
    __lt__, __le__ = _comparing(operator.lt), _comparing(operator.le)
    __gt__, __ge__ = _comparing(operator.gt), _comparing(operator.ge)
    __int__ = __trunc__ = _rounding(int)
    __floor__, __ceil__, __round__ = _rounding(math.floor), _rounding(math.ceil), _rounding(round)
    __mod__, __rmod__ = _pinned(operator.mod), _pinned(operator.mod, swapped=True)
    __pow__, __rpow__ = _pinned(operator.pow), _pinned(operator.pow, swapped=True)
    __abs__, __pos__, __divmod__ = _pinned(abs), _pinned(operator.pos), _pinned(divmod)
    __repr__, __format__, __hash__ = _pinned(repr), _pinned(format), _pinned(hash)
