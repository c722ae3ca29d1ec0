"""Obstacles that come from playing a whole program."""

from ttt._model.obstacle_kinds import Excuse, Obstacle, Unenumerated
from ttt._model.obstacles.of_games import after

_OR_A_FUNCTION = "or verify its function with --function. ttt explain looks for the one it calls."


class Misread(Obstacle):
    """What it showed does not fit the rules. That may be ttt's misreading, so it is no failure."""

    def __init__(self, moves: tuple[int, ...], what: str, shown: str) -> None:
        shown = f" It showed: {shown}" if shown else ""
        self.words = (
            f"{after(moves)}, {what}, so ttt could not follow the game. "
            f"Have it show the whole board after each move, {_OR_A_FUNCTION}{shown}"
        )


class EndedEarly(Obstacle):
    def __init__(self, moves: tuple[int, ...]) -> None:
        self.words = (
            f"{after(moves)}, it stopped, though nobody had won and the board was not full. "
            f"Have it play on until the game is over, {_OR_A_FUNCTION}"
        )


class LastMoveUnseen(Obstacle):
    def __init__(self, moves: tuple[int, ...]) -> None:
        self.words = (
            f"{after(moves)}, it stopped without showing its move. It may have won, or it may "
            f"have filled the board and lost. Have it show the last board, {_OR_A_FUNCTION}"
        )


class UsesUnseenSource(Unenumerated):
    def __init__(self, source: str) -> None:
        """`source` may be "C's rand" or "the clock", for example."""
        self.source = source
        self.words = (
            f"It uses {source}, which ttt cannot enumerate, so its games were only sampled. "
            "For a proof, verify a copy that makes its choices without it."
        )


class NotWatched(Unenumerated):
    words = (
        "ttt's library for watching its random numbers did not load, so its games were only "
        "sampled. That library needs cc, a program that is not linked statically, and a "
        "TMPDIR with no colon in its name, in which programs may run."
    )


class TooManyRollsInTurn(Unenumerated):
    words = (
        "Its random choices in one turn need more re-runs than --max-reruns allows, so they "
        f"were only sampled. Have it choose once among its best moves, {_OR_A_FUNCTION}"
    )


class MenusUnfinished(Obstacle):
    def __init__(self, why: str) -> None:
        self.why = why
        self.words = (
            f"Not every way through its menus was followed: {why}. "
            "Name one way, with a --menu for each answer."
        )


class MenusNotExplored(Obstacle):
    words = "The run ended before ttt had been through its menus. --count finds every setting."


class RollsLeadNowhere(Obstacle):
    def __init__(self, menu: tuple[str, ...]) -> None:
        where = f"After {', '.join(map(repr, menu))}" if menu else "As it starts"
        self.words = (
            f"{where}, it makes a random choice, and one outcome led to no game that ttt could "
            f"play. Run it a few times to see what happens there, {_OR_A_FUNCTION}"
        )


class RuleNotSettled(Obstacle):
    def __init__(self, why: str) -> None:
        self.words = why


class MayBeOurDoing(Excuse):
    def __init__(self, why: str) -> None:
        self.words = f"{why} Install what it needs beside ttt, and run it again."
