"""`ttt explain --at`: what an engine plays on one board, and what each move there is worth."""

from typing import NamedTuple

from ttt import engine
from ttt._boards import parse_pasted_board
from ttt._explaining.choices import Choice, choice_of
from ttt._explaining.functions import function_of
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.settings import Settings
from ttt._model.strategy import Answer
from ttt._model.subject import RECORD_SEED
from ttt._players.solver import Budget, Prover, position_of, solve
from ttt._processes.watch import Progress
from ttt._run import verify
from ttt._subjects.functions.engine import Engine

_WORTHS = {"win": 1, "draw": 0, "loss": -1}
_MAX_NODES = 2_000_000


class AtBoard(NamedTuple):
    game: Game
    choice: Choice
    swapped: bool  # O had moved first, so the marks are the other way round


def ask_at_board(
    arguments: EngineArguments, game: Game | None, typed: str, to_move: str, progress: Progress
) -> AtBoard:
    function = function_of(arguments, game)
    game = function.game if function else game or Game()
    board, swapped = parse_pasted_board(typed, game, to_move)
    if engine.is_over(board, game):
        raise BadInput("The game is over on that board. Give the board before the engine's move.")
    answer = _asked(function, board) if function else _played(arguments, game, board, progress)
    if answer.interference:
        raise GaveUp(str(answer.interference))
    solution = solve(position_of(board, game), Prover(Budget(_MAX_NODES)), each=True)
    worths = {cell: _WORTHS[outcome] for cell, outcome in solution.moves.items()}
    return AtBoard(game, choice_of(board, answer, worths), swapped)


def _asked(function: Engine, board: str) -> Answer:
    side = engine.to_move(board)
    if side not in function.sides:
        raise BadInput(
            f"{side} is to move on {board}, and it does not play {side}. Check the board."
        )
    with function.pool(RECORD_SEED) as pool:
        (answer,) = pool.answers(side, [board])
    return answer


def _played(arguments: EngineArguments, game: Game, board: str, progress: Progress) -> Answer:
    """A whole program cannot be set up on a board, so its own games must lead there."""
    side = engine.to_move(board)
    judged = verify(arguments, game, Settings(side, checks=("exhaustive",)), progress).sides[side]
    if judged.strategy is None:
        raise GaveUp(f"Its games could not all be recorded. {judged.reason}")
    if board not in judged.strategy:
        raise BadInput(
            f"None of this program's games reaches {board}, and it has no function that ttt can "
            "ask. Check the board, and who moved first."
        )
    return judged.strategy[board]
