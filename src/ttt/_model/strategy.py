"""An engine's answer on one board, and the record of all its answers."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import Literal, NamedTuple

from ttt._model.game import Game
from ttt._model.obstacle_kinds import Obstacle


class Fault(NamedTuple):
    """A reply that names no cell of the board."""

    kind: Literal["illegal", "crash"]
    detail: str
    rolls: str = ""  # the random numbers that lead to it


class Answer(NamedTuple):
    """All that an engine may do on one board."""

    cells: tuple[int, ...]  # sorted, and on the board; whether they are free is for the checks
    fault: Fault | None = None
    chances: tuple[Fraction | int, ...] | None = None  # for each cell, where known
    rolls: tuple[str, ...] | None = None  # for each cell, random numbers that lead to it
    unenumerated: Obstacle | None = None  # why the engine might have other moves than these
    excuse: Obstacle | None = None  # why a failure here might be ttt's doing
    slow: bool = False  # too costly to ask over and over
    ways: tuple[int, ...] | None = None  # for each cell, how many outcomes of its rolls lead to it

    def rolls_for(self, cell: int) -> str:
        return self.rolls[self.cells.index(cell)] if self.rolls else ""

    def plays_like(self, other: "Answer") -> bool:
        """Compares the part that must not change when the engine is asked again."""
        return self.cells == other.cells and _kind_of(self.fault) == _kind_of(other.fault)

    def is_within(self, recorded: "Answer") -> bool:
        """Whether the record allows this answer. One with gaps never claimed to be whole."""
        if recorded.unenumerated:
            return True
        return set(self.cells) <= set(recorded.cells) and bool(recorded.fault or not self.fault)


def _kind_of(fault: Fault | None) -> str | None:
    return fault.kind if fault else None


_DIGITS = str.maketrans(".XO", "012")
_FOUR_CELLS_BY_BYTE = ["".join(cells) for cells in product(".XO?", repeat=4)]


def pack(board: str) -> int:
    """A board as a number in base 4, cell 0 first: `X.O` is 1 0 2."""
    return int(board.translate(_DIGITS), 4)


def unpack(position: int, cells: int) -> str:
    as_bytes = position.to_bytes((cells + 3) // 4)
    padded = "".join([_FOUR_CELLS_BY_BYTE[byte] for byte in as_bytes])
    return padded[-cells:]


class Strategy(Mapping[str, Answer]):
    """The record: one side's answer on each board. Boards are kept packed, to save memory."""

    def __init__(self, game: Game, side: str, answers: Iterable[tuple[str, Answer]] = ()) -> None:
        self.game, self.side = game, side
        self.packed = {pack(board): answer for board, answer in answers}

    def __getitem__(self, board: str) -> Answer:
        return self.packed[pack(board)]

    def __iter__(self) -> Iterator[str]:
        cells = self.game.cells
        return (unpack(position, cells) for position in self.packed)

    def __len__(self) -> int:
        return len(self.packed)

    def entries(self) -> Iterator[tuple[str, Answer]]:
        """The same as `items`, without packing each board again."""
        return zip(self, self.packed.values(), strict=True)

    def first_unenumerated(self) -> Obstacle | None:
        """Why the engine might have moves that this record lacks, if it might."""
        return next((each.unenumerated for each in self.packed.values() if each.unenumerated), None)
