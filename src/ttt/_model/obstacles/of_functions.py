"""Obstacles that come from what an engine's function does."""

from dataclasses import dataclass

from ttt._model.obstacle_kinds import HiddenState, Interference, Obstacle, Unenumerated
from ttt._model.results import BadLine
from ttt._model.strategy import Answer

_RETURN_A_SET = "Have it return the set of moves that it may play, and all of them are checked."
_NEED_ONLY_THE_BOARD = "Move the choice of a cell into a function that needs only the board."
_USE_THE_BOARD_ALONE = (
    "Make the answer depend on the board alone, or return the set of moves that it may play."
)


@dataclass(frozen=True)
class AnswerChanged(HiddenState):
    board: str
    first: Answer
    then: Answer
    where: str  # such as "in a fresh process"

    def __str__(self) -> str:
        return (
            f"On {self.board} it answered {_in_words(self.first)}, then {_in_words(self.then)} "
            f"{self.where}. So it has hidden state or randomness that ttt cannot see. "
            f"{_USE_THE_BOARD_ALONE}"
        )


def _in_words(answer: Answer) -> str:
    outcomes = [str(cell) for cell in answer.cells]
    if answer.fault:
        outcomes.append("an illegal move" if answer.fault.kind == "illegal" else "a crash")
    return " or ".join(outcomes)


@dataclass(frozen=True)
class UnenumeratedOnlyLater(HiddenState):
    """An answer that was enumerated in full the first time could not be the second time."""

    cause: Obstacle

    def __str__(self) -> str:
        return str(self.cause)


@dataclass(frozen=True)
class RemembersEarlierCalls(HiddenState):
    variable: str

    def __str__(self) -> str:
        return (
            f"It keeps a count or another memory of earlier calls in {self.variable!r}, and does "
            f"more with it than log it, so a later answer may differ. {_USE_THE_BOARD_ALONE}"
        )


@dataclass(frozen=True)
class RollsNotRepeated(HiddenState):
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
class RollsChanged(Unenumerated):
    board: str

    def __str__(self) -> str:
        return (
            f"Asked again on {self.board}, it did not use random numbers as before, so it "
            f"remembers earlier calls (a cache, perhaps) and its choices cannot be enumerated. "
            f"{_RETURN_A_SET}"
        )


@dataclass(frozen=True)
class TooManyGamesWithFiles(Obstacle):
    def __str__(self) -> str:
        return (
            "It writes files as it plays, and has too many games for ttt to play each from fresh "
            "files. If they are only a log, have it print that instead, which --out keeps, or "
            "name their folder in TTT_WRITABLE."
        )


@dataclass(frozen=True)
class UnsetVariable(Interference):
    variable: str

    def __str__(self) -> str:
        return (
            f"The engine uses {self.variable}, which its program changes in code that ttt does "
            f"not run. Give it a value with --set {self.variable}=VALUE; VALUE may also be board, "
            "me, other, or filled (the number of moves so far). "
            "Or move that set-up to the top level."
        )


@dataclass(frozen=True)
class StandInRead(Interference):
    stands_for: str

    def __str__(self) -> str:
        return f"The engine read from ttt's stand-in for {self.stands_for}. {_NEED_ONLY_THE_BOARD}"


@dataclass(frozen=True)
class StandInUsed(Interference):
    stands_for: str

    def __str__(self) -> str:
        return f"The engine used ttt's stand-in for {self.stands_for}. {_NEED_ONLY_THE_BOARD}"


@dataclass(frozen=True)
class Waited(Interference):
    def __str__(self) -> str:
        return f"The engine waited for a window, a page or a person. {_NEED_ONLY_THE_BOARD}"


@dataclass(frozen=True)
class Lacked(Interference):
    what: str  # such as "more memory"

    def __str__(self) -> str:
        return f"The engine needs {self.what}, which it did not have under ttt."


@dataclass(frozen=True)
class FailureInDoubt(Interference):
    cause: Obstacle
    kind: str

    def __str__(self) -> str:
        return f"{self.cause} So its {self.kind} may not be its own fault."


@dataclass(frozen=True)
class RemembersTheOtherSide(HiddenState):
    def __str__(self) -> str:
        return (
            "Its answers change once it has made a move for the other side. Perhaps the key of a "
            "cache lacks the mark. If it never changes sides, check each alone with --side."
        )
