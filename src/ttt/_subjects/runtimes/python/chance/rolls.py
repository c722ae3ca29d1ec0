"""The rolls of one run, as its script fixes them. `_model/choices.py` explains scripts."""

import random
from collections.abc import Callable
from functools import cached_property

_RealGenerator = random.Random  # taken before `generator.install` replaces it
_MOST_LISTED = 200  # a run with more rolls is repeated by its script instead


class Rolls:
    def __init__(self, script: str, max_reruns: int) -> None:
        self.script = script
        self.exploring = script.startswith("e")
        self._words = [] if script.startswith("s") else script.removeprefix("e").split(",")
        self.widths: list[int] = []  # how many branches each roll had
        self.choices: list[int] = []  # and the one that was taken
        self.chance = (1, 1)  # of this run, as a fraction
        self.capped = False
        self.looped = False
        # For `loops.py`: the choices that first led to each state. Runs of one tree may share it.
        self.loop_states: dict[object, tuple[int, ...]] = {}
        self.gave_a_float = False  # as a stand-in, which has no value yet
        self._branches_left = max_reruns
        # What each roll gave. A float's value is known only at the end, so it is a function.
        self.given: list[int | float | Callable[[], float]] = []

    @property
    def branching(self) -> bool:
        return self.exploring and not self.capped and not self.looped

    @cached_property
    def spare(self) -> random.Random:
        """For rolls that the script leaves open. The same script gives the same ones."""
        return _RealGenerator(self.script)

    def _word(self, position: int) -> str:
        return self._words[position] if position < len(self._words) else ""

    def branch(self, width: int) -> int:
        """Which of `width` branches to take, while exploring."""
        if not self.branching:
            return self.spare.randrange(width)
        choice = min(int(self._word(len(self.widths)) or 0), width - 1)
        self.widths.append(width)
        self.choices.append(choice)
        self._branches_left //= width
        self.capped = self._branches_left == 0
        return choice

    def weigh(self, part: int, whole: int) -> None:
        if self.branching:
            self.chance = (self.chance[0] * part, self.chance[1] * whole)

    def below(self, width: int, listed: bool = True) -> int:
        """A whole number from 0 up to `width`. One that is not `listed` is left out of a replay."""
        if width == 1:
            return 0
        if self.exploring:
            value = self.branch(width)
            self.weigh(1, width)
        elif (word := self._word(len(self.given))).isdecimal():
            value = int(word) % width
        else:
            value = self.spare.randrange(width)
        if listed:
            self.given.append(value)
        return value

    def plain_float(self) -> float:
        """A float from 0 up to 1, for a run that is not branching."""
        word = "" if self.exploring else self._word(len(self.given))
        return float(word) % 1 if word else self.spare.random()

    def replay_script(self) -> str:
        if len(self.given) > _MOST_LISTED:
            return self.script
        return ",".join(repr(roll() if callable(roll) else roll) for roll in self.given)
