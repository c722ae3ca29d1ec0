"""Obstacles that come from how ttt chose to call a function."""

from dataclasses import dataclass

from ttt._model.obstacle_kinds import Interference, Obstacle, Unenumerated


@dataclass(frozen=True)
class SuppliedOtherwise(Obstacle):
    """ttt supplied a value, and the program supplies others."""

    what: str  # such as "depth in best_move"
    ours: str
    others: tuple[str, ...]
    advice: str
    is_one_of_its_own: bool  # the program may supply ours too, so a loss is still a real one

    def __str__(self) -> str:
        also = "also " if self.is_one_of_its_own else ""
        return (
            f"For {self.what}, ttt has {self.ours}, but the program may {also}have "
            f"{' or '.join(self.others)}. {self.advice}"
        )


@dataclass(frozen=True)
class GuessedBoard(Interference):
    other_reading: str

    def __str__(self) -> str:
        return (
            "ttt guessed how the board is written, and the engine makes a legal move here if it is "
            f"called as {self.other_reading}. Say which is right with --board, --empty and --marks."
        )


@dataclass(frozen=True)
class OtherSideOnly(Interference):
    side: str  # the one that it may be written for

    def __str__(self) -> str:
        return (
            "It always has the same mark, and has no first move when ttt swaps the marks. "
            f"If it is not meant for this side, use --side {self.side}."
        )


@dataclass(frozen=True)
class SpoiledBoard(Unenumerated):
    """Its program would play on from a board that the walk never asks about."""

    board: str

    def __str__(self) -> str:
        return (
            f"On {self.board} it changes other cells than its move, and its program goes on with "
            "that board. Take back every trial move, or give the function a copy."
        )
