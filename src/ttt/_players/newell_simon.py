"""Newell and Simon's rule list for 3x3:3: no search, just the first of eight rules that applies."""

from ttt import engine
from ttt._boards import other, with_mark
from ttt._model.errors import BadInput
from ttt._model.game import Game

_CENTRE = {4}
_OPPOSITE_CORNER = {0: 8, 2: 6, 6: 2, 8: 0}
_CORNERS = {0, 2, 6, 8}
_SIDES = {1, 3, 5, 7}


def move(board: str, player: str, game: Game) -> set[int]:
    """Every move that the first applicable rule allows."""
    if game != engine.CLASSIC:
        raise BadInput(f"newell-simon has rules for 3x3:3 only. For {game}, use another engine.")
    opponent, free = other(player), set(engine.free_cells(board))
    return (
        _wins(board, player)
        or _wins(board, opponent)
        or _forks(board, player)
        or _fork_blocks(board, player)
        or free & _CENTRE
        or free & {far for near, far in _OPPOSITE_CORNER.items() if board[near] == opponent}
        or free & _CORNERS
        or free & _SIDES
    )


def _wins(board: str, player: str) -> set[int]:
    wins = set()
    for streak in engine.streaks(engine.CLASSIC):
        cells, marks = range(len(board))[streak], board[streak]
        if marks.count(player) == 2 and "." in marks:
            wins.add(cells[marks.index(".")])
    return wins


def _forks(board: str, player: str) -> set[int]:
    free = engine.free_cells(board)
    return {cell for cell in free if len(_wins(with_mark(board, cell, player), player)) > 1}


def _fork_blocks(board: str, player: str) -> set[int]:
    """Threats come first because, against two forks, taking one cell leaves the other."""
    forks = _forks(board, other(player))
    if not forks:
        return set()
    free = engine.free_cells(board)
    return {
        cell for cell in free if _is_safe_threat(with_mark(board, cell, player), player)
    } or forks


def _is_safe_threat(board: str, player: str) -> bool:
    forced_replies = _wins(board, player)
    return bool(forced_replies) and forced_replies.isdisjoint(_forks(board, other(player)))
