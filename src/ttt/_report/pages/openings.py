"""A side's lines, counted by the first move at which they part."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ttt import engine
from ttt._boards import boards_along
from ttt._checks.exhaustive import Walk, from_record
from ttt._checks.game_log import fault_in
from ttt._model.results import Lines, Result, Side
from ttt._model.strategy import Strategy

MAX_POSITIONS = 150_000


class Openings(NamedTuple):
    board: str  # on which the lines part
    lines: dict[int, Lines]  # by the cell that is taken there


def _lines_after(board: str, cell: int, side: Side, strategy: Strategy) -> Lines:
    if side.games:
        ply = board.count("X")
        games = [game for game in side.games if game[1][ply : ply + 1] == (cell,)]
        return _lines_that_end_on([boards_along(*game)[-1] for game in games], strategy)
    start = engine.play(board, cell)
    if engine.is_over(start, strategy.game):
        return _lines_that_end_on([start], strategy)
    walk = Walk(strategy.game, strategy.side, [start])
    walk.strategy.packed.update(strategy.packed)  # far quicker than asking board by board
    return walk.run(from_record(strategy)).lines


def _lines_that_end_on(boards: Sequence[str], strategy: Strategy) -> Lines:
    finished = [board for board in boards if engine.is_over(board, strategy.game)]
    winners = Counter(engine.winner(board, strategy.game) for board in finished)
    wins, draws = winners[strategy.side], winners[None]
    return Lines(wins, draws, len(finished) - wins - draws, len(boards) - len(finished))


def _where_lines_part(strategy: Strategy) -> tuple[str, Sequence[int]]:
    """The first board that has several ways on, and those ways."""
    empty = "." * strategy.game.cells
    if strategy.side == "O":
        return empty, engine.free_cells(empty)
    answer = strategy[empty]
    if len(answer.cells) == 1 and not fault_in(answer, empty):
        opened = engine.play(empty, answer.cells[0])
        if not engine.is_over(opened, strategy.game):
            return opened, engine.free_cells(opened)
    return empty, answer.cells


def openings(result: Result, mark: str) -> Openings | str:
    """The exact counts, or why there are none."""
    side = result.sides[mark]
    strategy = side.strategy
    if result.shard:
        return "A shard holds only some of the lines. The report of ttt merge counts them all."
    if result.start == "any":
        return "These lines start from every position, so they have no opening."
    if strategy is None:
        return "No whole record was made, so there is nothing to count."
    if len(strategy) > MAX_POSITIONS:
        return (
            f"Openings are counted for a record of up to {MAX_POSITIONS:,} positions, "
            f"and this one has {len(strategy):,}."
        )
    board, cells = _where_lines_part(strategy)
    if not cells:
        return "It fails on its first move, so it has no opening."
    return Openings(board, {cell: _lines_after(board, cell, side, strategy) for cell in cells})
