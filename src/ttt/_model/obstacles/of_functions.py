"""Obstacles that come from what an engine's function does."""

from ttt._model.obstacle_kinds import Excuse, Nondeterminism, Unenumerated
from ttt._model.results import BadLine
from ttt._model.strategy import Answer

_RETURN_A_SET = "Have it return the set of moves that it may play, and all of them are checked."
_NEED_ONLY_THE_BOARD = "Move the choice of a cell into a function that needs only the board."
_USE_THE_BOARD_ALONE = (
    "Make the answer depend on the board alone, or return the set of moves that it may play."
)


class AnswerChanged(Nondeterminism):
    def __init__(self, board: str, first: Answer, then: Answer, where: str) -> None:
        """`where` may be "in a fresh process", for example."""
        self.words = (
            f"On {board} it answered {_in_words(first)}, then {_in_words(then)} "
            f"{where}. So it remembers earlier calls, or has chance that ttt does not hold. "
            f"{_USE_THE_BOARD_ALONE}"
        )


def _in_words(answer: Answer) -> str:
    outcomes = [str(cell) for cell in answer.cells]
    if answer.fault:
        outcomes.append("an illegal move" if answer.fault.kind == "illegal" else "a crash")
    return " or ".join(outcomes)


class GamesDiffer(Nondeterminism):
    words = f"Its answers depend on the order of the earlier moves. {_USE_THE_BOARD_ALONE}"


class RollsNotRepeated(Nondeterminism):
    def __init__(self, line: BadLine) -> None:
        moves = " ".join(map(str, line.moves))
        self.words = (
            f"Some random numbers lead to a {line.kind} ({moves}), but the engine did not "
            "repeat it. A generator seeded at load (or in a closure) may never make them. "
            "Verify a file that leaves it unseeded, or return the set of moves."
        )


class UnseenSource(Unenumerated):
    def __init__(self, source: str) -> None:
        """`source` may be "the clock", for example."""
        self.words = (
            f"Its answer may depend on {source}, which ttt cannot enumerate. {_RETURN_A_SET}"
        )


class TooManyRolls(Unenumerated):
    def __init__(self, board: str, max_reruns: int) -> None:
        self.words = (
            f"Its random choices on {board} need more than {max_reruns:,} re-runs, the "
            f"cap (--max-reruns), so they were only sampled. {_RETURN_A_SET}"
        )


class RollsTooSlow(Unenumerated):
    def __init__(self, board: str, seconds: float) -> None:
        self.words = (
            f"Its random choices on {board} need so many re-runs that they would take over "
            f"{seconds:g} s, so they were only sampled. To wait for them, raise --timeout or "
            f"give --max-reruns. {_RETURN_A_SET}"
        )


class RollsChanged(Unenumerated, Nondeterminism):
    def __init__(self, board: str) -> None:
        self.words = (
            f"Asked again on {board}, it did not use random numbers as before, so it "
            f"remembers earlier calls (a cache, perhaps) and its choices cannot be enumerated. "
            f"{_RETURN_A_SET}"
        )


class StandInRead(Excuse):
    def __init__(self, stands_for: str) -> None:
        self.words = f"The engine read from ttt's stand-in for {stands_for}. {_NEED_ONLY_THE_BOARD}"


class StandInUsed(Excuse):
    def __init__(self, stands_for: str) -> None:
        self.words = f"The engine used ttt's stand-in for {stands_for}. {_NEED_ONLY_THE_BOARD}"


class Waited(Excuse):
    words = f"The engine waited for a window, a page or a person. {_NEED_ONLY_THE_BOARD}"


class Lacked(Excuse):
    def __init__(self, what: str) -> None:
        """`what` may be "more memory", for example."""
        self.words = f"The engine needs {what}, which it did not have under ttt."


class NotRunInFull(Excuse):
    def __init__(self, line: int) -> None:
        self.words = (
            f"Line {line} of its file needs a person or a window, so ttt could not run all of "
            "it. If that sets something up, move the set-up above it, or use --set."
        )


class OtherSideOnly(Excuse):
    def __init__(self, side: str) -> None:
        """`side` is the one that it may be written for."""
        self.words = (
            "It always has the same mark, and has no first move when ttt swaps the marks. "
            f"If it is not meant for this side, use --side {side}."
        )
