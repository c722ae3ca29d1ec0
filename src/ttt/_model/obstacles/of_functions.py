"""Obstacles that come from what an engine's function does."""

from dataclasses import dataclass

from ttt._model.obstacle_kinds import Excuse, Nondeterminism, Unenumerated
from ttt._model.results import BadLine
from ttt._model.strategy import Answer

_RETURN_A_SET = "Have it return the set of moves that it may play, and all of them are checked."
_NEED_ONLY_THE_BOARD = "Move the choice of a cell into a function that needs only the board."
_USE_THE_BOARD_ALONE = (
    "Make the answer depend on the board alone, or return the set of moves that it may play."
)


@dataclass(frozen=True)
class AnswerChanged(Nondeterminism):
    board: str
    first: Answer
    then: Answer
    where: str  # such as "in a fresh process"

    def __str__(self) -> str:
        return (
            f"On {self.board} it answered {_in_words(self.first)}, then {_in_words(self.then)} "
            f"{self.where}. So it remembers earlier calls, or has chance that ttt does not hold. "
            f"{_USE_THE_BOARD_ALONE}"
        )


def _in_words(answer: Answer) -> str:
    outcomes = [str(cell) for cell in answer.cells]
    if answer.fault:
        outcomes.append("an illegal move" if answer.fault.kind == "illegal" else "a crash")
    return " or ".join(outcomes)


@dataclass(frozen=True)
class GamesDiffer(Nondeterminism):
    def __str__(self) -> str:
        return f"Its answers depend on the order of the earlier moves. {_USE_THE_BOARD_ALONE}"


@dataclass(frozen=True)
class RollsNotRepeated(Nondeterminism):
    line: BadLine

    def __str__(self) -> str:
        moves = " ".join(map(str, self.line.moves))
        return (
            f"Some random numbers lead to a {self.line.kind} ({moves}), but the engine did not "
            "repeat it. A generator seeded at load (or in a closure) may never make them. "
            "Verify a file that leaves it unseeded, or return the set of moves."
        )


@dataclass(frozen=True)
class UnseenSource(Unenumerated):
    source: str  # such as "the clock"

    def __str__(self) -> str:
        return (
            f"Its answer may depend on {self.source}, which ttt cannot enumerate. {_RETURN_A_SET}"
        )


@dataclass(frozen=True)
class TooManyRolls(Unenumerated):
    board: str
    max_reruns: int

    def __str__(self) -> str:
        return (
            f"Its random choices on {self.board} need more than {self.max_reruns:,} re-runs, the "
            f"cap (--max-reruns), so they were only sampled. {_RETURN_A_SET}"
        )


@dataclass(frozen=True)
class RollsTooSlow(Unenumerated):
    board: str
    seconds: float

    def __str__(self) -> str:
        return (
            f"Its random choices on {self.board} need so many re-runs that they would take over "
            f"{self.seconds:g} s, so they were only sampled. To wait for them, raise --timeout or "
            f"give --max-reruns. {_RETURN_A_SET}"
        )


@dataclass(frozen=True)
class RollsChanged(Unenumerated, Nondeterminism):
    board: str

    def __str__(self) -> str:
        return (
            f"Asked again on {self.board}, it did not use random numbers as before, so it "
            f"remembers earlier calls (a cache, perhaps) and its choices cannot be enumerated. "
            f"{_RETURN_A_SET}"
        )


@dataclass(frozen=True)
class StandInRead(Excuse):
    stands_for: str

    def __str__(self) -> str:
        return f"The engine read from ttt's stand-in for {self.stands_for}. {_NEED_ONLY_THE_BOARD}"


@dataclass(frozen=True)
class StandInUsed(Excuse):
    stands_for: str

    def __str__(self) -> str:
        return f"The engine used ttt's stand-in for {self.stands_for}. {_NEED_ONLY_THE_BOARD}"


@dataclass(frozen=True)
class Waited(Excuse):
    def __str__(self) -> str:
        return f"The engine waited for a window, a page or a person. {_NEED_ONLY_THE_BOARD}"


@dataclass(frozen=True)
class Lacked(Excuse):
    what: str  # such as "more memory"

    def __str__(self) -> str:
        return f"The engine needs {self.what}, which it did not have under ttt."


@dataclass(frozen=True)
class NotRunInFull(Excuse):
    line: int

    def __str__(self) -> str:
        return (
            f"Line {self.line} of its file needs a person or a window, so ttt could not run all of "
            "it. If that sets something up, move the set-up above it, or use --set."
        )


@dataclass(frozen=True)
class OtherSideOnly(Excuse):
    side: str  # the one that it may be written for

    def __str__(self) -> str:
        return (
            "It always has the same mark, and has no first move when ttt swaps the marks. "
            f"If it is not meant for this side, use --side {self.side}."
        )
