"""Obstacles that come from playing games, whether against a function or a program."""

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


class PlayedDifferently(Nondeterminism):
    def __init__(self, board: str, first: tuple[int, ...], then: tuple[int, ...]) -> None:
        self.words = (
            f"On {board} it answered {_in_words(first)}. Started again and given the "
            f"same moves and rolls, it answered {_in_words(then)}. {_MAKE_IT_FIXED}"
        )


class RolledDifferently(Nondeterminism):
    def __init__(self, moves: tuple[int, ...]) -> None:
        self.words = (
            f"{after(moves)}, it took other random numbers than it had in the same game "
            f"before. {_MAKE_IT_FIXED}"
        )


class HashOrder(Nondeterminism):
    def __init__(self, moves: tuple[int, ...]) -> None:
        self.words = (
            f"Its games were played in two processes, and only one of them had the game "
            f"{' '.join(map(str, moves))}. The order of a set of strings may be the cause. "
            f"{_MAKE_IT_FIXED}"
        )


class TooManyGames(Unenumerated):
    words = (
        "It has too many games to play each from a fresh start. Have it choose at random less "
        "often. A function whose answer depends on the board alone can be proved by position."
    )


class RollsMatterLater(Unenumerated):
    def __init__(self, moves: tuple[int, ...]) -> None:
        self.words = (
            "It has too many games to play each, so rolls that gave the same move were merged. But "
            f"it then played {' '.join(map(str, moves))}, which no merged game had. "
            "Have it use each random number in the turn that takes it."
        )


class NotWalked(Obstacle):
    words = "The program was refuted already, so this was only tested. --count plays every line."


class FailureInDoubt(Excuse):
    def __init__(self, cause: Obstacle, kind: str) -> None:
        self.words = f"{cause} So its {kind} may not be its own fault."


class LaterGameDiffers(Obstacle):
    def __init__(self, change: Obstacle) -> None:
        self.words = f"{change} If its program resets it for each game, verify that program."


class LaterLossNotRepeated(Obstacle):
    def __init__(self, moves: tuple[int, ...]) -> None:
        self.words = (
            f"It lost a later game, {' '.join(map(str, moves))}, but not when it was started "
            f"again and given the same games. {_MAKE_IT_FIXED}"
        )
