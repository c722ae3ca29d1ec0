"""Puts Python's `random` under the control of a script, so that its draws can be enumerated."""

import random
from typing import Any

from ttt._running.python_host.floats import GRID, FloatDraw, Interval

_Real = random.Random
_MAX_LISTED = 200  # draws; a longer run is named by its script instead


class Luck:
    """The draws of one run. `runners.py` explains the script."""

    over = capped = False
    gap: str | None = None
    part = whole = _branches = 1
    _spare: random.Random | None = None

    def __init__(self, script: str, cap: int) -> None:
        self.script, self.cap = script, cap
        self.exploring = script.startswith("e")
        self.widths: list[int] = []
        self.drawn: list[int | float | Interval] = []

    def _scripted(self, position: int) -> str | None:
        words = [] if self.script.startswith("s") else self.script.lstrip("e").split(",")
        return words[position] or None if position < len(words) else None

    @property
    def spare(self) -> random.Random:
        """For draws that the script leaves open. The same script gives the same ones."""
        self._spare = self._spare or _Real(self.script)
        return self._spare

    def branch(self, width: int) -> int:
        """Which of `width` ways to go, while exploring."""
        if self.capped:
            return self.spare.randrange(width)
        choice = int(self._scripted(len(self.widths)) or 0)
        self.widths.append(width)
        self._branches *= width
        self.capped = self._branches > self.cap
        return min(choice, width - 1)

    def weigh(self, part: int, whole: int) -> None:
        if not self.capped:
            self.part, self.whole = self.part * part, self.whole * whole

    def below(self, n: int) -> int:
        if n == 1:
            return 0
        if self.exploring:
            value = self.branch(n)
            self.weigh(1, n)
        elif (word := self._scripted(len(self.drawn))) and word.isdigit():
            value = int(word) % n
        else:
            value = self.spare.randrange(n)
        self.drawn.append(value)
        return value

    def uniform(self) -> Any:
        if self.exploring and not self.capped:
            self.drawn.append(interval := Interval(self))
            return FloatDraw(interval, lambda k: k / GRID)
        word = None if self.exploring else self._scripted(len(self.drawn))
        self.drawn.append(value := float(word) % 1 if word else self.spare.random())
        return value

    def report(self) -> dict[str, Any]:
        self.over = True
        report: dict[str, Any] = {"gap": self.gap} if self.gap else {}
        if self.drawn:
            listed = (
                repr(draw.middle / GRID if isinstance(draw, Interval) else draw)
                for draw in self.drawn
            )
            report["draws"] = self.script if self.drawn[_MAX_LISTED:] else ",".join(listed)
        if self.widths:
            report |= {"widths": self.widths, "chance": [str(self.part), str(self.whole)]}
        return report | {"capped": True} if self.capped else report


class Control:
    """What every generator consults."""

    luck: Luck | None = None  # None while the engine loads
    seed_is_the_time = False  # which makes it as good as no seed
    on_draw: Any = staticmethod(lambda seeded: None)


class Forced(_Real):
    """Stands for `random.Random`. All other methods are built on the three draws below."""

    _seeded = False
    _seeded_in: Luck | None = None

    def seed(self, a: Any = None, version: int = 2) -> None:
        super().seed(float(a) if isinstance(a, FloatDraw) else a, version)
        self._seeded, self._seeded_in = a is not None and not Control.seed_is_the_time, Control.luck
        Control.seed_is_the_time = False

    def setstate(self, state: Any) -> None:
        super().setstate(state)  # nothing says that the state came from a seed in this call
        self._seeded, self._seeded_in = True, None

    def _forcing(self) -> Luck | None:
        """A seeded generator runs for real, except to explore one that was seeded earlier."""
        Control.on_draw(self._seeded)
        luck = Control.luck
        if luck and self._seeded and (self._seeded_in is luck or not luck.exploring):
            return None
        return luck

    def _for_real(self, luck: Luck, draw: Any) -> Any:
        if self._seeded:  # a replay takes this draw from the generator, so it is not listed
            luck.drawn.pop()
        return draw

    def random(self) -> Any:
        luck = self._forcing()
        return self._for_real(luck, luck.uniform()) if luck else super().random()

    def getrandbits(self, k: int, /) -> int:
        luck = self._forcing()
        return self._forced_below(luck, 1 << k) if luck else super().getrandbits(k)

    def _randbelow(self, n: int) -> int:
        luck = self._forcing()
        if luck:
            return self._forced_below(luck, n)
        return self._randbelow_with_getrandbits(n)  # type: ignore[attr-defined,no-any-return]

    def _forced_below(self, luck: Luck, n: int) -> int:
        return int(self._for_real(luck, luck.below(n))) if n > 1 else 0


def install() -> None:
    shared = Forced()
    for name, function in vars(random).copy().items():
        if isinstance(getattr(function, "__self__", None), _Real):
            setattr(random, name, getattr(shared, name))
    vars(random).update(Random=Forced, _inst=shared)
