"""Holds the program's rolls to the script that came with the latest command."""

from collections.abc import Callable
from typing import Any

from ttt._programs.pointing.messages import RollsTaken
from ttt._running.watching import installing, numpy_generators
from ttt._running.watching.clocks import TIME_LIMIT
from ttt._running.watching.generator import ForcedRandom
from ttt._running.watching.patching import replace
from ttt._running.watching.rolls import Rolls
from ttt._running.watching.watcher import Cause, watcher


class Dice:
    def __init__(self) -> None:
        self._rolls = Rolls("", 1)
        self._unseen_source = ""
        self._has_read_the_clock = False

    def install(self) -> None:
        replace(ForcedRandom, "seed", self._seed)
        installing.install()
        watcher.following = False  # pygame takes only plain numbers
        watcher.on_steered = self._note

    def begin(self, script: str, most_branches: int) -> None:
        self._rolls = Rolls(script, most_branches)
        self._unseen_source = ""
        watcher.begin(self._rolls)

    def taken(self) -> RollsTaken:
        numpy_generators.check()
        rolls = self._rolls
        chance = "/".join(map(str, rolls.chance))
        script = rolls.replay_script()
        return RollsTaken(tuple(rolls.widths), script, chance, rolls.capped, self._unseen_source)

    def _note(self, cause: Cause) -> None:
        """Every animation reads the clock, so that alone is no obstacle."""
        if cause.source.startswith("the clock"):
            self._has_read_the_clock = True
        elif cause != TIME_LIMIT:
            self._unseen_source = self._unseen_source or cause.source

    def _seed(
        self, real: Callable[..., None], generator: Any, a: Any = None, version: int = 2
    ) -> None:
        """A seed that may be the time may be any seed, so it is as good as none."""
        real(generator, None if self._has_read_the_clock else a, version)
