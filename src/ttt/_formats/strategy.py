"""The strategy file: a header, then one board a line with every cell that the engine may take.

Its reader is in `ttt.checker`, which must run when it is copied out alone.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ttt import checker
from ttt._model.errors import BadInput
from ttt._model.game import Game

FORMAT = 1


def strategy_text(
    game: Game, side: str, moves: Iterable[tuple[str, Iterable[int]]], start: str = ""
) -> Iterator[str]:
    origin = f" from {start}" if start.strip(".") else ""
    yield f"ttt-strategy {FORMAT} {game} {side}{origin}\n"
    for board, cells in moves:
        yield f"{board} {' '.join(map(str, cells))}\n"


def read_strategy(path: Path) -> checker.Certificate:
    try:
        return checker.read(path)
    except checker.Unreadable as error:
        raise BadInput(f"Cannot read {path}: {error}. Correct it, or write it again.") from None
