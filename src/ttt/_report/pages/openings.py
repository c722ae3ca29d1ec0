"""A side's lines, counted by the first move at which they part."""

from typing import NamedTuple

from ttt import engine
from ttt._checks.exhaustive import Walk, from_record
from ttt._model.results import Lines, Result
from ttt._model.strategy import Strategy
from ttt._verifying.replaying import fault_in

MAX_POSITIONS = 150_000


class Openings(NamedTuple):
    board: str  # on which the lines part
    lines: dict[int, Lines]  # by the cell that is taken there


def _lines_after(board: str, cell: int, strategy: Strategy) -> Lines:
    start = engine.play(board, cell)
    if not engine.is_over(start, strategy.game):
        walk = Walk(strategy.game, strategy.side, [start])
        walk.strategy.packed.update(strategy.packed)  # far quicker than asking board by board
        return walk.run(from_record(strategy)).lines
    winner = engine.winner(start, strategy.game)
    return Lines(0, 0, 0, 0)._replace(
        **{"draw" if not winner else "win" if winner == strategy.side else "loss": 1}
    )


def _count(strategy: Strategy) -> Openings:
    board = "." * strategy.game.cells
    cells = engine.free_cells(board)
    if strategy.side == "X":
        answer = strategy[board]
        cells = list(answer.cells)
        if len(cells) == 1 and not fault_in(answer, board):
            opened = engine.play(board, cells[0])
            if not engine.is_over(opened, strategy.game):
                board, cells = opened, engine.free_cells(opened)
    return Openings(board, {cell: _lines_after(board, cell, strategy) for cell in cells})


def openings(result: Result, mark: str) -> Openings | str:
    """The exact counts, or why there are none."""
    strategy = result.sides[mark].strategy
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
    found = _count(strategy)
    return found if found.lines else "It fails on its first move, so it has no opening."
