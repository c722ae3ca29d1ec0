"""What can be said beyond the verdict, from the true values of positions. It decides nothing."""

from collections.abc import Container, Iterator

from ttt import claims, engine
from ttt._boards import boards_along
from ttt._model.errors import GaveUp
from ttt._model.game import Game
from ttt._model.results import Blunder, Counterexample, Note
from ttt._model.strategy import Strategy
from ttt._model.text import counted
from ttt._players.solver import value

MAX_CELLS_FOR_NOTES = 12
# The solver's nodes for each board. On a large one it soon finds a win by threats, or nothing.
_MAX_NODES, _MAX_NODES_IF_LARGE, _LARGE_BOARD = 200_000, 2_000, 36


def with_blunder(found: Counterexample, game: Game) -> Counterexample:
    """Mark the last move at which the engine could still have held, if that is cheap to find."""
    if found.claim in claims.BY_NAME:
        board = boards_along(found.start, found.moves)[-2]
        kept_by = _cells_that_keep(found.claim, board, game)
        return found._replace(blunder=Blunder(len(found.moves) - 1, kept_by))
    if found.kind != "loss":
        return found
    boards = boards_along(found.start, found.moves)
    side = engine.to_move(boards[-1])
    try:
        for ply in reversed(range(len(found.moves))):
            board = boards[ply]
            if engine.to_move(board) == side and _value(board, game) != "loss":
                return found._replace(blunder=Blunder(ply, _holding_moves(board, game)))
    except GaveUp:
        return found
    return found._replace(hopeless=True)


def _value(board: str, game: Game) -> str:
    return value(board, game, _MAX_NODES_IF_LARGE if game.cells > _LARGE_BOARD else _MAX_NODES)


def _holding_moves(board: str, game: Game) -> tuple[int, ...]:
    return tuple(
        cell for cell in engine.free_cells(board) if _value(engine.play(board, cell), game) != "win"
    )


def _cells_that_keep(claim: str, board: str, game: Game) -> tuple[int, ...]:
    judge, player = claims.BY_NAME[claim], engine.to_move(board)
    return tuple(cell for cell in engine.free_cells(board) if judge(board, player, cell, game))


def wasted_wins(strategy: Strategy, unless_named: Container[str] = ()) -> Iterator[Note]:
    """The moves that break `wins-fastest`, told apart by whether they break `best-value` too."""
    game, side = strategy.game, strategy.side
    if game.cells > MAX_CELLS_FOR_NOTES or "wins-fastest" in unless_named:
        return
    thrown_away: dict[str, int] = {}  # by board, a move that does so
    delayed: dict[str, int] = {}
    for board, answer in strategy.entries():
        for cell in answer.cells:
            if board[cell] == "." and claims.wins_fastest(board, side, cell, game) is False:
                keeps_the_win = claims.best_value(board, side, cell, game)
                (delayed if keeps_the_win else thrown_away).setdefault(board, cell)
    if thrown_away:
        yield _note("win-thrown-away", "It throws away a forced win", "wins", thrown_away, game)
    if delayed:
        yield _note("win-delayed", "It delays a win", "wins sooner", delayed, game)


def _note(kind: str, habit: str, gain: str, moves: dict[str, int], game: Game) -> Note:
    board = list(moves)[-1]  # the fullest board is the easiest to read
    better = _cells_that_keep("wins-fastest", board, game)[0]
    boards = counted(len(moves), "board")
    example = f"Here it may take {moves[board]}, where {better} {gain}."
    return Note(kind, f"{habit} on {boards}, which breaks wins-fastest. {example}", board)
