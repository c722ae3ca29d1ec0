"""An engine's answers, the record of them, and the strategy file that is written from it."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import Literal, NamedTuple

from ttt._game import Game


class Fault(NamedTuple):
    """A reply that names no cell of the board."""

    kind: Literal["illegal", "crash"]
    detail: str
    draws: str = ""


class Answer(NamedTuple):
    """All that an engine may do on one board."""

    cells: tuple[int, ...]  # sorted, and on the board; whether they are free is for the checks
    fault: Fault | None = None
    chances: tuple[Fraction, ...] | None = None  # for each cell, where known
    draws: tuple[str, ...] | None = None  # for each cell, random draws that lead to it
    gap: str | None = None  # why the engine might have other moves than these
    doubt: str | None = None  # why a failure here might not be the engine's own
    slow: bool = False  # too costly to ask over and over

    def draws_for(self, cell: int) -> str:
        return self.draws[self.cells.index(cell)] if self.draws else ""

    def moves(self) -> tuple[tuple[int, ...], str | None]:
        """The part that must not change when the engine is asked again."""
        return self.cells, self.fault and self.fault.kind


_DIGITS = str.maketrans(".XO", "012")
_FOURS = ["".join(cells) for cells in product(".XO?", repeat=4)]  # by the byte that holds them


def pack(board: str) -> int:
    """A board as a number in base 4, cell 0 first: `X.O` is 1 0 2."""
    return int(board.translate(_DIGITS), 4)


def unpack(position: int, cells: int) -> str:
    return "".join([_FOURS[byte] for byte in position.to_bytes((cells + 3) // 4)])[-cells:]


class Strategy(Mapping[str, Answer]):
    """The record: one side's answer on each board. Boards are kept packed."""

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


def strategy_text(
    game: Game, side: str, moves: Iterable[tuple[str, Iterable[int]]], start: str = ""
) -> Iterator[str]:
    """The lines of a strategy file."""
    origin = f" from {start}" if start.strip(".") else ""
    yield f"ttt-strategy 1 {game} {side}{origin}\n"
    for board, cells in moves:
        yield f"{board} {' '.join(map(str, cells))}\n"
