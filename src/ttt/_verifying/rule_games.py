"""Chooses the games in which a program's rules are tried."""

from collections.abc import Iterable, Iterator
from functools import cache

from ttt import engine
from ttt._boards import boards_along
from ttt._model.choices import Moves
from ttt._model.referee import KnownGame

EMPTY = "." * 9
ToTry = tuple[KnownGame, frozenset[str]]  # a game, and the boards on which to try taken cells


@cache
def games_for_two() -> list[KnownGame]:
    """Between them they reach each of the 5,478 positions."""
    ways_to: dict[str, Moves] = {EMPTY: ()}
    boards, reached, games = [EMPTY], set[str](), []
    for board in boards:  # which grows
        for cell in () if engine.is_over(board) else engine.free_cells(board):
            if (after := engine.play(board, cell)) not in ways_to:
                ways_to[after] = (*ways_to[board], cell)
                boards.append(after)
    for board in boards:
        if board not in reached:
            moves = ways_to[board] + _way_to_an_end(board, reached)
            reached.update(boards_along(EMPTY, moves))
            games.append(KnownGame(moves))
    return games


def _way_to_an_end(board: str, reached: set[str]) -> Moves:
    """Through new positions, as far as there are any."""
    if engine.is_over(board):
        return ()
    cell = min(engine.free_cells(board), key=lambda cell: engine.play(board, cell) in reached)
    return (cell, *_way_to_an_end(engine.play(board, cell), reached))


def one_for_each_ending(games: Iterable[KnownGame]) -> list[KnownGame]:
    """For each streak with which either player wins, and for a draw."""
    by_ending: dict[object, KnownGame] = {}
    for game in games:
        board = boards_along(EMPTY, game.moves)[-1]
        won = [board[streak] in ("XXX", "OOO") for streak in engine.streaks(engine.CLASSIC)]
        if sum(won) < 2:  # the second streak would hide a slip in the first
            by_ending.setdefault((engine.winner(board), *won), game)
    return list(by_ending.values())


def with_new_boards(games: Iterable[KnownGame]) -> Iterator[ToTry]:
    """Each board goes to the first game that has it."""
    known: set[str] = set()
    for game in games:
        new = frozenset(boards_along(EMPTY, game.moves)) - known
        known |= new
        yield game, new
