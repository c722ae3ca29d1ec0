"""The choices that make a game: the person's moves, and the engine's rolls.

A roll is one random number. A *script* fixes the rolls of one turn:

    e2,0      explore: take branch 2 of the first roll, branch 0 of the second, then the lowest
    s7        sample, from seed 7
    3,0.25    repeat exactly these numbers

An explored turn reports how many branches each of its rolls had. So the branches that it passed
by are known, and each is run later, until none is left.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ttt._model.results import BadLine, Kind

Moves = tuple[int, ...]


class Branch(NamedTuple):
    """One way through the first rolls of a turn."""

    taken: tuple[int, ...] = ()  # the way to go at each roll
    widths: tuple[int, ...] = ()  # how many ways each of those rolls had

    @property
    def script(self) -> str:
        return "e" + ",".join(map(str, self.taken))

    def fits(self, widths: Sequence[int]) -> bool:
        """Whether a run of this branch met the rolls that led to it."""
        return tuple(widths[: len(self.widths)]) == self.widths

    def passed_by(self, widths: Sequence[int], most_each: int | None = None) -> Iterator["Branch"]:
        """The branches that a run of this one left out. A sample has `most_each` of each roll."""
        taken = self.taken
        for width in widths[len(taken) :]:
            widths_so_far = tuple(widths[: len(taken) + 1])
            # From the last, because a rare outcome is most often the first or the last.
            for way in range(width - 1, 0, -1)[:most_each]:
                yield Branch((*taken, way), widths_so_far)
            taken = (*taken, 0)


class RollTree:
    """The branches of one turn that are still to be run."""

    def __init__(self) -> None:
        self._waiting = deque([Branch()])

    def take(self, most: int) -> list[Branch]:
        """When there are none, the tree is complete."""
        return [self._waiting.popleft() for _ in range(min(most, len(self._waiting)))]

    def grow(self, branch: Branch, widths: Sequence[int], most_each: int | None = None) -> None:
        self._waiting.extend(branch.passed_by(widths, most_each))


def script_after(script: str, rolls_taken: int) -> str:
    """What is left of a script for the next input. Exact numbers have a "/" between inputs."""
    if "/" in script:
        return script.partition("/")[2]
    if script.startswith("e"):
        return "e" + ",".join(script[1:].split(",")[rolls_taken:])
    return script if script.startswith("s") else ""


class Choice(NamedTuple):
    """One turn of the engine's: what it was given, and what came of that."""

    board: str  # after the person's move
    script: str
    rolls: str  # the script that repeats the turn with exact numbers
    cells: tuple[int, ...]  # its answer


class Path(NamedTuple):
    """A game so far, with all that it takes to play it again."""

    start: str
    board: str
    moves: Moves = ()
    choices: tuple[Choice, ...] = ()

    def after(self, cell: int) -> "Path":
        mark = "X" if self.board.count("X") == self.board.count("O") else "O"
        board = self.board[:cell] + mark + self.board[cell + 1 :]
        return Path(self.start, board, (*self.moves, cell), self.choices)

    def with_choice(self, script: str, rolls: str, cells: tuple[int, ...]) -> "Path":
        return self._replace(choices=(*self.choices, Choice(self.board, script, rolls, cells)))

    @property
    def draws(self) -> tuple[str, ...]:
        """Its exact rolls, with one script for each input."""
        return tuple("/".join(choice.rolls for choice in self.choices).split("/"))

    def as_bad_line(self, kind: Kind) -> BadLine:
        return BadLine(kind, self.start, self.moves, self.draws)
