"""A pattern that an engine's answers bear out."""

from collections.abc import Collection
from typing import NamedTuple

from ttt._model.text import counted


class Cause(NamedTuple):
    kind: str
    pattern: str  # such as "it takes the first free cell"
    evidence: str  # how many boards fit
    usual_cause: str
    board: str  # one to look at
    fits: Collection[str] = ()  # the boards that it accounts for, unless that is every blunder
    side: str | None = None  # if it was seen on one side only

    @property
    def headline(self) -> str:
        if self.side:
            return f"As {self.side}, {self.pattern}: {self.evidence}."
        return f"{self.pattern[0].upper()}{self.pattern[1:]}: {self.evidence}."

    @property
    def text(self) -> str:
        return f"{self.headline} {self.usual_cause}"


def boards(count: int) -> str:
    return counted(count, "board")
