"""Obstacles that come from playing games, whether against a function or a program."""

from dataclasses import dataclass

from ttt._model.obstacle_kinds import Excuse, Nondeterminism, Obstacle, Unenumerated

_MAKE_IT_FIXED = (
    "So it uses a source of chance that ttt does not hold. "
    "Have it choose with the language's own generator, or in a fixed way."
)


def after(moves: tuple[int, ...]) -> str:
    if not moves:
        return "Before the first move"
    return f"After the moves {' '.join(map(str, moves))}"


def _in_words(cells: tuple[int, ...]) -> str:
    return " or ".join(map(str, cells)) or "with no move"


@dataclass(frozen=True)
class PlayedDifferently(Nondeterminism):
    board: str
    first: tuple[int, ...]
    then: tuple[int, ...]

    def __str__(self) -> str:
        return (
            f"On {self.board} it answered {_in_words(self.first)}. Started again and given the "
            f"same moves and rolls, it answered {_in_words(self.then)}. {_MAKE_IT_FIXED}"
        )


@dataclass(frozen=True)
class RolledDifferently(Nondeterminism):
    moves: tuple[int, ...]

    def __str__(self) -> str:
        return (
            f"{after(self.moves)}, it took other random numbers than it had in the same game "
            f"before. {_MAKE_IT_FIXED}"
        )


@dataclass(frozen=True)
class HashOrder(Nondeterminism):
    moves: tuple[int, ...]

    def __str__(self) -> str:
        return (
            f"Its games were played in two processes, and only one of them had the game "
            f"{' '.join(map(str, self.moves))}. The order of a set of strings may be the cause. "
            f"{_MAKE_IT_FIXED}"
        )


@dataclass(frozen=True)
class TooManyGames(Unenumerated):
    def __str__(self) -> str:
        return (
            "It has too many games to play each from a fresh start. Have it choose at random less "
            "often. A function whose answer depends on the board alone can be proved by position."
        )


@dataclass(frozen=True)
class RollsMatterLater(Unenumerated):
    moves: tuple[int, ...]

    def __str__(self) -> str:
        return (
            "It has too many games to play each, so rolls that gave the same move were merged. But "
            f"it then played {' '.join(map(str, self.moves))}, which no merged game had. "
            "Have it use each random number in the turn that takes it."
        )


@dataclass(frozen=True)
class NotWalked(Obstacle):
    def __str__(self) -> str:
        return "The program was refuted already, so this was only tested. --count plays every line."


@dataclass(frozen=True)
class FailureInDoubt(Excuse):
    cause: Obstacle
    kind: str

    def __str__(self) -> str:
        return f"{self.cause} So its {self.kind} may not be its own fault."


@dataclass(frozen=True)
class LaterGameDiffers(Obstacle):
    change: Obstacle

    def __str__(self) -> str:
        return f"{self.change} If its program resets it for each game, verify that program."


@dataclass(frozen=True)
class LaterLossNotRepeated(Obstacle):
    moves: tuple[int, ...]

    def __str__(self) -> str:
        return (
            f"It lost a later game, {' '.join(map(str, self.moves))}, but not when it was started "
            f"again and given the same games. {_MAKE_IT_FIXED}"
        )
