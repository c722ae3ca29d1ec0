"""The built-in claims about single moves. Each says whether a move keeps it.

They give None where a claim asks nothing of the move. A claim of your own has the same form, but
must give True or False.
"""

from functools import cache, lru_cache
from itertools import count

from ttt import engine
from ttt._model.game import Game
from ttt._players.solver import Budget, Outcome, Prover, position_of

__all__ = ["best_value", "blocks", "takes_wins", "winning_cells", "wins_fastest"]

_OTHER = {"X": "O", "O": "X"}
_BOARDS_KEPT = 2**18


def takes_wins(board: str, player: str, cell: int, game: Game = engine.CLASSIC) -> bool | None:
    """It wins at once whenever it can."""
    wins = winning_cells(board, player, game)
    return cell in wins if wins else None


def blocks(board: str, player: str, cell: int, game: Game = engine.CLASSIC) -> bool | None:
    """If it cannot win at once and the opponent could, it takes such a cell."""
    threats = winning_cells(board, _OTHER[player], game)
    return cell in threats if threats and not winning_cells(board, player, game) else None


def best_value(board: str, player: str, cell: int, game: Game = engine.CLASSIC) -> bool | None:
    """It keeps the value of the position: a won one stays won, and a drawn one is not lost."""
    before = _value(board, game)
    if before == "loss":
        return None
    for_the_opponent = _value(engine.play(board, cell), game)
    return for_the_opponent == ("loss" if before == "win" else "draw")


def wins_fastest(board: str, player: str, cell: int, game: Game = engine.CLASSIC) -> bool | None:
    """In a won position, it wins in the fewest moves."""
    if _value(board, game) != "win":
        return None
    fewest = next(moves for moves in count(1) if _wins_within(board, moves, game))
    return _wins_with(board, cell, fewest, game)


BY_NAME = {
    "takes-wins": takes_wins,
    "blocks": blocks,
    "best-value": best_value,
    "wins-fastest": wins_fastest,
}


@lru_cache(_BOARDS_KEPT)
def winning_cells(board: str, player: str, game: Game = engine.CLASSIC) -> frozenset[int]:
    """The free cells with which that player would complete a streak."""
    return frozenset(
        streak.start + streak.step * marks.index(".")
        for streak in engine.streaks(game)
        if "." in (marks := board[streak]) and marks.count(player) == game.k - 1
    )


@lru_cache(_BOARDS_KEPT)
def _value(board: str, game: Game) -> Outcome:
    """For the player to move. It comes from the solver, so minimax is not its own judge."""
    return _prover(game).value(position_of(board, game))


@cache
def _prover(game: Game) -> Prover:
    return Prover(Budget())


@lru_cache(_BOARDS_KEPT)
def _wins_within(board: str, moves: int, game: Game) -> bool:
    """Whether the player to move can force a win in so many moves of their own."""
    if winning_cells(board, engine.to_move(board), game):
        return True
    return moves > 1 and any(_wins_with(board, c, moves, game) for c in engine.free_cells(board))


def _wins_with(board: str, cell: int, moves: int, game: Game) -> bool:
    player, after = engine.to_move(board), engine.play(board, cell)
    if cell in winning_cells(board, player, game):
        return True
    if moves == 1 or "." not in after or winning_cells(after, _OTHER[player], game):
        return False
    replies = winning_cells(after, player, game) or engine.free_cells(after)
    return all(_wins_within(engine.play(after, reply), moves - 1, game) for reply in replies)
