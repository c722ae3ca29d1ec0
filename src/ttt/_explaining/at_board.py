"""`ttt explain --at`: what an engine plays on one board, and what each move there is worth."""

from typing import NamedTuple

from ttt import engine
from ttt._boards import parse_pasted_board
from ttt._explaining.choices import Choice, choice_of
from ttt._explaining.opening import functions_of_program
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.settings import MAX_MEMORY_MB, Settings
from ttt._model.strategy import Answer
from ttt._model.subject import RECORD_SEED, Subject
from ttt._players.solver import Budget, Prover, position_of, solve
from ttt._processes.watch import Progress, Watch
from ttt._run import open_claims
from ttt._subjects.functions.engine import Engine
from ttt._subjects.opening import open_subject
from ttt._verifying.run import verify_subject

_WORTHS = {"win": 1, "draw": 0, "loss": -1}
_MAX_NODES = 2_000_000


class AtBoard(NamedTuple):
    game: Game
    choice: Choice
    swapped: bool  # O had moved first, so the marks are the other way round
    remark: str  # says so if a function answered in the place of a program


def ask_at_board(
    arguments: EngineArguments,
    game: Game | None,
    typed: str,
    settings: Settings,
    progress: Progress,
) -> AtBoard:
    """The side in `settings` is the mark that is to move, and the first claim judges the move."""
    watch, remark = Watch(progress, MAX_MEMORY_MB), ""
    with open_subject(arguments, game, Settings(), watch) as (subject, function):
        game = subject.game
        board, swapped = parse_pasted_board(typed, game, settings.side)
        if engine.is_over(board, game):
            raise BadInput(
                "The game is over on that board. Give the board before the engine's move."
            )
        answer = _asked(function, board) if function else _played(subject, board, watch)
    if answer is None:
        answer, remark = _from_its_function(arguments, board, watch)
    if answer.excuse:
        raise GaveUp(str(answer.excuse))
    solution = solve(position_of(board, game), Prover(Budget(_MAX_NODES)), each=True)
    worths = {cell: _WORTHS[outcome] for cell, outcome in solution.moves.items()}
    with open_claims(settings, game, arguments.timeout) as (claim, *_):
        return AtBoard(game, choice_of(board, answer, worths, claim), swapped, remark)


def _asked(function: Engine, board: str) -> Answer:
    side = engine.to_move(board)
    if side not in function.sides:
        raise BadInput(
            f"{side} is to move on {board}, and it does not play {side}. Check the board."
        )
    with function.pool(RECORD_SEED) as pool:
        (answer,) = pool.answers(side, [board])
    return answer


def _played(program: Subject, board: str, watch: Watch) -> Answer | None:
    """A program cannot be set up on a board, so this is None unless its own games lead there."""
    side = engine.to_move(board)
    if all(player.side != side for player in program.players):
        return None
    judged = verify_subject(program, Settings(side, checks=("exhaustive",)), watch).sides[side]
    if judged.strategy is None:
        raise GaveUp(f"Its games could not all be recorded. {judged.reason}")
    return judged.strategy.get(board)


def _from_its_function(arguments: EngineArguments, board: str, watch: Watch) -> tuple[Answer, str]:
    """Also returns the words that say who answered."""
    unreached = f"None of this program's games reaches {board}"
    functions = functions_of_program(arguments, "both", None, watch)
    if not functions:
        raise BadInput(
            f"{unreached}, and it has no function that ttt can ask. "
            "Check the board, and who moved first."
        )
    function = functions[0].engine
    remark = f"{unreached}, so this is the answer of {function.label.name}, which it calls."
    return _asked(function, board), remark
