"""What can be said beyond the verdict, from the true values of positions."""

from collections.abc import Iterator

from ttt import engine
from ttt._boards import boards_along
from ttt._model.errors import GaveUp
from ttt._model.game import Game
from ttt._model.results import Blunder, Counterexample, Note
from ttt._model.strategy import Strategy
from ttt._players.solver import value

MAX_CELLS_FOR_NOTES = 12
_NODES = 200_000


def with_blunder(found: Counterexample, game: Game, side: str) -> Counterexample:
    """Mark the last move at which the engine could still have held, if that is cheap to find."""
    if found.kind != "loss":
        return found
    boards = boards_along(found.start, found.moves)
    try:
        for ply in reversed(range(len(found.moves))):
            board = boards[ply]
            if engine.to_move(board) == side and value(board, game, _NODES) != "loss":
                free = engine.free_cells(board)
                held = (c for c in free if value(engine.play(board, c), game, _NODES) != "win")
                return found._replace(blunder=Blunder(ply, tuple(held)))
    except GaveUp:
        return found
    return found._replace(hopeless=True)


def wasted_wins(strategy: Strategy) -> Iterator[Note]:
    if strategy.game.cells > MAX_CELLS_FOR_NOTES:
        return
    thrown, delayed = list[tuple[str, int]](), list[tuple[str, int]]()
    for board, answer in strategy.entries():
        best = engine.score(board, strategy.game)
        legal = [cell for cell in answer.cells if board[cell] == "."] if best > 0 else []
        worths = [(-engine.score(engine.play(board, cell), strategy.game), cell) for cell in legal]
        thrown += [(board, cell) for worth, cell in worths if worth <= 0][:1]
        delayed += [(board, cell) for worth, cell in worths if 0 < worth < best][:1]

    def example(cases: list[tuple[str, int]], verb: str) -> tuple[str, str]:
        board, cell = cases[-1]  # the fullest board is the easiest to read
        better = engine.move(board, strategy.side, strategy.game)
        count = f"{len(cases):,} board{'s' if cases[1:] else ''}"
        return f"on {count}. Here it may take {cell}, where {better} {verb}.", board

    if thrown:
        text, board = example(thrown, "wins")
        yield Note("win-thrown-away", f"It throws away a forced win {text}", board)
    if delayed:
        text, board = example(delayed, "wins sooner")
        yield Note("win-delayed", f"It delays a win {text}", board)
