"""Which lines a run covers: where they start, and which of them belong to a shard."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ttt import engine
from ttt._boards import legal_boards, other
from ttt._errors import BadInput
from ttt._game import Game
from ttt._results import Shard

MAX_SHARDS = 10_000


class Scope(NamedTuple):
    starts: Sequence[str]
    admits: Callable[[str, int], bool] | None = None


def parse_shard(text: str) -> Shard:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]) <= MAX_SHARDS:
        raise BadInput(
            f"{text!r} is no shard. Write I/N with 1 <= I <= N <= {MAX_SHARDS}, as in 2/4."
        )
    return Shard(int(match[1]), int(match[2]))


def scope_of(game: Game, side: str, start: str, shard: Shard | None = None) -> Scope:
    """Shards take the opponent's first move in turn; past one for each cell, its first two."""
    if start == "any":
        starts = [
            board
            for board in legal_boards(game)
            if engine.to_move(board) == side
            and not engine.is_over(board, game)
            and engine.score(board, game) >= 0
        ]
        return Scope(starts[shard.number - 1 :: shard.of] if shard else starts)
    if not shard:
        return Scope(["." * game.cells])
    opponent, deciding = other(side), 0 if shard.of <= game.cells else 1

    def admits(board: str, cell: int) -> bool:
        if board.count(opponent) != deciding:
            return True
        opening = board.find(opponent) * game.cells * deciding + cell
        return opening % shard.of == shard.number - 1

    return Scope(["." * game.cells], admits)
