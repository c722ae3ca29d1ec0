"""The `search` engine, for any game up to gomoku: exact where it can be, bounded by nodes."""

from ttt._model.game import Game
from ttt._players.search.appraisal import Appraisal, appraise
from ttt._players.search.options import read_options
from ttt._players.search.plan import Plan
from ttt._players.solver.position import position_of

__all__ = ["Appraisal", "appraise", "check_options", "move"]


def move(board: str, player: str, game: Game, **options: object) -> int:
    """The answer depends on the board, the game and the options, and on nothing else."""
    return Plan(position_of(board, game), read_options(options)).choose()


def check_options(**options: object) -> None:
    """Raise `BadInput` for an unknown option or a bad value."""
    read_options(options)
