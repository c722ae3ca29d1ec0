"""Which lines a run covers: where they start, and which of them belong to a shard."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ttt import engine
from ttt._boards import legal_boards, other
from ttt._model.game import Game
from ttt._model.results import Shard


class Starts(NamedTuple):
    boards: Sequence[str]
    admits: Callable[[str, int], bool] | None = None  # may the opponent take this cell here?


def starts_of(game: Game, side: str, start: str, shard: Shard | None = None) -> Starts:
    if start == "any":
        starts = [board for board in legal_boards(game) if _can_be_held(board, game, side)]
        if shard:
            starts = [board for index, board in enumerate(starts) if _belongs(index, shard)]
        return Starts(starts)
    admits = partial(_is_shards_opening, other(side), shard) if shard else None
    return Starts(["." * game.cells], admits)


def _can_be_held(board: str, game: Game, side: str) -> bool:
    is_to_move = engine.to_move(board) == side and not engine.is_over(board, game)
    return is_to_move and engine.score(board, game) >= 0


def _belongs(index: int, shard: Shard) -> bool:
    """Shards take numbered things in turn, as cards are dealt."""
    return index % shard.of == shard.number - 1


def _is_shards_opening(opponent: str, shard: Shard, board: str, cell: int) -> bool:
    """Shards share out the opponent's first moves; with more shards than cells, its first two."""
    moves_made, cells = board.count(opponent), len(board)
    if shard.of <= cells and moves_made == 0:
        return _belongs(cell, shard)
    if shard.of > cells and moves_made == 1:
        first_cell = board.index(opponent)
        return _belongs(first_cell * cells + cell, shard)
    return True
