"""Obstacles that come from playing a whole program."""

from dataclasses import dataclass

from ttt._model.obstacle_kinds import Excuse, Obstacle, Unenumerated
from ttt._model.obstacles.of_games import after

_OR_A_FUNCTION = "or verify its function with --function. ttt explain looks for the one it calls."


@dataclass(frozen=True)
class Misread(Obstacle):
    """What it showed does not fit the rules. That may be ttt's misreading, so it is no failure."""

    moves: tuple[int, ...]
    what: str
    shown: str

    def __str__(self) -> str:
        shown = f" It showed: {self.shown}" if self.shown else ""
        return (
            f"{after(self.moves)}, {self.what}, so ttt could not follow the game. "
            f"Have it show the whole board after each move, {_OR_A_FUNCTION}{shown}"
        )


@dataclass(frozen=True)
class EndedEarly(Obstacle):
    moves: tuple[int, ...]

    def __str__(self) -> str:
        return (
            f"{after(self.moves)}, it stopped, though nobody had won and the board was not full. "
            f"Have it play on until the game is over, {_OR_A_FUNCTION}"
        )


@dataclass(frozen=True)
class LastMoveUnseen(Obstacle):
    moves: tuple[int, ...]

    def __str__(self) -> str:
        return (
            f"{after(self.moves)}, it stopped without showing its move. It may have won, or it may "
            f"have filled the board and lost. Have it show the last board, {_OR_A_FUNCTION}"
        )


@dataclass(frozen=True)
class UsesUnseenSource(Unenumerated):
    source: str  # such as "C's rand" or "the clock"

    def __str__(self) -> str:
        return (
            f"It uses {self.source}, which ttt cannot enumerate, so its games were only sampled. "
            "For a proof, verify a copy that makes its choices without it."
        )


@dataclass(frozen=True)
class NotWatched(Unenumerated):
    def __str__(self) -> str:
        return (
            "ttt's library for watching its random numbers did not load, so its games were only "
            "sampled. That library needs cc, a program that is not linked statically, and a "
            "TMPDIR with no colon in its name, in which programs may run."
        )


@dataclass(frozen=True)
class TooManyRollsInTurn(Unenumerated):
    def __str__(self) -> str:
        return (
            "Its random choices in one turn need more re-runs than --max-reruns allows, so they "
            f"were only sampled. Have it choose once among its best moves, {_OR_A_FUNCTION}"
        )


@dataclass(frozen=True)
class MenusUnfinished(Obstacle):
    why: str

    def __str__(self) -> str:
        return (
            f"Not every way through its menus was followed: {self.why}. "
            "Name one way, with a --menu for each answer."
        )


@dataclass(frozen=True)
class MenusNotExplored(Obstacle):
    def __str__(self) -> str:
        return "The run ended before ttt had been through its menus. --count finds every setting."


@dataclass(frozen=True)
class RollsLeadNowhere(Obstacle):
    menu: tuple[str, ...]

    def __str__(self) -> str:
        where = f"After {', '.join(map(repr, self.menu))}" if self.menu else "As it starts"
        return (
            f"{where}, it makes a random choice, and one outcome led to no game that ttt could "
            f"play. Run it a few times to see what happens there, {_OR_A_FUNCTION}"
        )


@dataclass(frozen=True)
class RuleNotSettled(Obstacle):
    why: str

    def __str__(self) -> str:
        return self.why


@dataclass(frozen=True)
class MayBeOurDoing(Excuse):
    why: str

    def __str__(self) -> str:
        return f"{self.why} Install what it needs beside ttt, and run it again."
