"""An engine's own calls on one board, each beside the truth about the board that it was given."""

from collections.abc import Sequence
from typing import NamedTuple

from ttt import engine
from ttt._boards import other, why_impossible
from ttt._explaining.trace import TracedCall
from ttt._model.game import Game

MAX_ROWS = 60


class TreeRow(NamedTuple):
    depth: int
    call: str
    returned: str
    truth: str  # empty if no board could be made out


def call_tree(calls: Sequence[TracedCall], start: str, game: Game) -> list[TreeRow]:
    """The fullest view that fits: every call, or the search alone, or the top of the search."""
    if len(calls) > MAX_ROWS and (searching := _search_functions(calls)):
        calls = [call for call in calls if call.function in searching]
    depth = max((call.depth for call in calls), default=0)
    while depth > 1 and sum(call.depth <= depth for call in calls) > MAX_ROWS:
        depth -= 1
    return [_row(call, start, game) for call in calls if call.depth <= depth]


def _search_functions(calls: Sequence[TracedCall]) -> set[str]:
    """Those that come to call themselves, and all that lead to such a call."""
    found: set[str] = set()
    callers: list[str] = []
    for call in calls:
        del callers[call.depth :]
        if call.function in callers:
            found.update(callers)
        callers.append(call.function)
    return found


def _row(call: TracedCall, start: str, game: Game) -> TreeRow:
    board = _board_of(call, start)
    arguments = [
        _in_rows(board, game) if board and _decoded(each.grid, start) == board else each.text
        for each in call.arguments
    ]
    text = f"{call.function}({', '.join(arguments)})"
    return TreeRow(call.depth, text, call.returned, _truth(board, game) if board else "")


def _board_of(call: TracedCall, start: str) -> str | None:
    grids = [argument.grid for argument in call.arguments] + call.nearby_grids
    return next(filter(None, (_decoded(grid, start) for grid in grids)), None)


def _decoded(grid: Sequence[str], start: str) -> str | None:
    """A search only adds marks, so those of the starting board show how each mark is written."""
    if len(grid) != len(start):
        return None
    xs, os = ({grid[cell] for cell, held in enumerate(start) if held == mark} for mark in "XO")
    if len(xs) != 1 or len(os) != 1 or xs == os:
        return None
    marks = {xs.pop(): "X", os.pop(): "O"}
    return "".join(marks.get(value, ".") for value in grid)


def _in_rows(board: str, game: Game) -> str:
    return "/".join(board[row : row + game.width] for row in range(0, game.cells, game.width))


def _truth(board: str, game: Game) -> str:
    if why_impossible(board, game):
        return "no game reaches this board"
    if winner := engine.winner(board, game):
        return f"{winner} has won"
    if "." not in board:
        return "drawn"
    mover, score = engine.to_move(board), engine.score(board, game)
    if score == 0:
        return f"{mover} to move; a draw"
    return f"{mover} to move; {mover if score > 0 else other(mover)} wins"
