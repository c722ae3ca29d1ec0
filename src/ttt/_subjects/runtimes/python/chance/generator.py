"""Takes the place of Python's `random`, so that a script decides each roll."""

import random
from collections.abc import MutableSequence, Sequence
from typing import Any

from ttt._subjects.runtimes.python.chance import loops, origins
from ttt._subjects.runtimes.python.chance.floats import FloatRoll, float_roll
from ttt._subjects.runtimes.python.chance.hashes import HASH_SEED, SeededHash
from ttt._subjects.runtimes.python.chance.rolls import Rolls
from ttt._subjects.runtimes.python.chance.taint import plain, source_of_taint
from ttt._subjects.runtimes.python.chance.watcher import watcher

_ARGUMENT_CHECKER = random.Random(0)  # a real generator, whose numbers are thrown away


class ForcedRandom(random.Random):
    """Its other methods are built on these. Each leaves bad arguments for Python to refuse."""

    _seeded = False
    _seeded_in: Rolls | None = None

    def seed(self, a: Any = None, version: int = 2) -> None:
        super().seed(float(a) if type(a) is FloatRoll else plain(a), version)
        # A seed from the clock may be any seed, so it is as good as none.
        self._seeded = not (a is None or source_of_taint(a) or watcher.has_read_the_clock)
        self._seeded_in = watcher.rolls
        seeder = origins.own_caller()
        uses_a_hash = type(a) is SeededHash or (seeder and "hash" in seeder.f_code.co_names)
        if self._seeded and uses_a_hash:
            watcher.note_source(HASH_SEED)

    def getstate(self) -> Any:
        """No state would give a forced roll again, so from here on the rolls are real."""
        if not self._seeded and origins.is_own(origins.caller().f_code.co_filename):
            watcher.note_source("a saved state of its generator")
            self.seed(0)
        return super().getstate()

    def setstate(self, state: Any) -> None:
        super().setstate(state)
        self._seeded = True
        self._seeded_in = None  # nothing says that the state came from a seed in this run

    def _begin_roll(self) -> Rolls | None:
        """The script that decides it, or None if the generator is to run for real."""
        rolls = watcher.rolls
        if self._seeded and not self._is_explored_though_seeded(rolls):
            return None
        if rolls:
            loops.before_roll(rolls)
        elif watcher.loading and origins.own_caller():
            watcher.note_source("a random number")
        return rolls

    def _is_explored_though_seeded(self, rolls: Rolls | None) -> bool:
        """What a function's seed from before this call gives depends on the calls in between."""
        seeded_earlier = self._seeded_in is not rolls and not watcher.whole_program
        return rolls is not None and rolls.exploring and seeded_earlier

    def _below(self, rolls: Rolls, width: int) -> int:
        # A replay takes a seeded generator's rolls from the generator itself.
        return rolls.below(width, listed=not self._seeded)

    def random(self) -> Any:
        if not (rolls := self._begin_roll()):
            return super().random()
        rolls.gave_a_float |= rolls.branching
        return float_roll(rolls, listed=not self._seeded)

    def getrandbits(self, k: int, /) -> int:
        if not (rolls := self._begin_roll()):
            return super().getrandbits(k)
        return self._below(rolls, 1 << k)

    def randrange(self, start: Any, stop: Any = None, step: Any = 1) -> int:
        if not (rolls := self._begin_roll()):
            return super().randrange(start, stop, step)
        # Python checks the arguments, and some versions take 3.0 for 3.
        _ARGUMENT_CHECKER.randrange(start, stop, step)
        first, stop = (0, start) if stop is None else (start, stop)
        width = -((int(first) - int(stop)) // int(step))
        return int(first) + int(step) * self._below(rolls, width)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def choice(self, seq: Any) -> Any:
        if not (rolls := self._begin_roll()) or len(seq) == 0:
            return super().choice(seq)
        return seq[self._below(rolls, len(seq))]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        if not (rolls := self._begin_roll()):
            return super().shuffle(x)
        for last in range(len(x) - 1, 0, -1):
            other = self._below(rolls, last + 1)
            x[last], x[other] = x[other], x[last]
        return None

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        rolls = self._begin_roll()
        is_plain = isinstance(population, Sequence) and 0 <= k <= len(population) and counts is None
        if not rolls or not is_plain:
            return super().sample(population, k, counts=counts)
        picked = []
        moved: dict[int, int] = {}  # the last item moves into the place of each that is picked
        for size in range(len(population), len(population) - k, -1):
            place = self._below(rolls, size)
            picked.append(population[moved.get(place, place)])
            moved[place] = moved.get(size - 1, size - 1)
        return picked


def install() -> None:
    shared = ForcedRandom()
    for name in random.__all__:
        if hasattr(shared, name):
            setattr(random, name, getattr(shared, name))
    vars(random)["Random"] = ForcedRandom
