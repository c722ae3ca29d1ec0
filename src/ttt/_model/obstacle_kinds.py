"""Obstacles: the things that rule out a proof without refuting the engine.

One obstacle of any kind is enough. Its words, `str(obstacle)`, give the cause and the next step.
They are for people: no decision reads them.
"""

from dataclasses import dataclass


class Obstacle:
    """Something that stands in the way of a proof."""


class Nondeterminism(Obstacle):
    """Asked the same thing twice, the engine gave two answers."""


class Unenumerated(Obstacle):
    """The engine may have other moves than the recorded ones."""


class Excuse(Obstacle):
    """A reason why a failure may not be the engine's own: ttt changed its surroundings."""


@dataclass(frozen=True)
class CutShort(Obstacle):
    """A time-out or a limit ended the run."""

    why: str
    board: str | None = None  # the one that the engine was working on, where that is known

    def __str__(self) -> str:
        return self.why


@dataclass(frozen=True)
class Saved(Obstacle):
    """An obstacle that was read back from a file, which keeps only its words."""

    words: str

    def __str__(self) -> str:
        return self.words
