"""Obstacles: the things that rule out a proof without refuting the engine.

One obstacle of any kind is enough. Its words, `str(obstacle)`, give the cause and the next step.
They are for people: no decision reads them.
"""


class Obstacle:
    """Something that stands in the way of a proof."""

    words = ""

    def __str__(self) -> str:
        return self.words

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self}>"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and str(other) == self.words

    def __hash__(self) -> int:
        return hash(self.words)


class Nondeterminism(Obstacle):
    """Asked the same thing twice, the engine gave two answers."""


class Unenumerated(Obstacle):
    """The engine may have other moves than the recorded ones."""


class Excuse(Obstacle):
    """A reason why a failure may not be the engine's own: ttt changed its surroundings."""


class CutShort(Obstacle):
    """A time-out or a limit ended the run."""

    def __init__(self, why: str, board: str | None = None) -> None:
        """`board` is the one that the engine was working on, where that is known."""
        self.words, self.board = why, board


class Saved(Obstacle):
    """An obstacle that was read back from a file, which keeps only its words."""

    def __init__(self, words: str) -> None:
        self.words = words
