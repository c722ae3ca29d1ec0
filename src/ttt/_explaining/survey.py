"""Asks a function about boards beyond the game that is shown, the fullest first."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache

from ttt import engine
from ttt._boards import legal_boards
from ttt._checks.exhaustive import Walk
from ttt._explaining.case import Case
from ttt._explaining.choices import Choice, choice_of, choices_of
from ttt._explaining.functions import Function
from ttt._model.claims import Claim
from ttt._model.errors import GaveUp
from ttt._model.game import Game
from ttt._model.strategy import Answer
from ttt._model.subject import ONE_SAMPLE, RECORD_SEED
from ttt._players.simple import worth_of_moves
from ttt._subjects.functions.pool import Pool

_FREE_CELLS_FOR_PATTERNS = 4  # up to here every board is asked, whatever is found


@cache
def testing_boards(game: Game, claim: Claim) -> tuple[str, ...]:
    """Every board on which some move is right and another is wrong, fullest first."""
    open_boards = (board for board in legal_boards(game) if not engine.is_over(board, game))
    choices = choices_of(((board, Answer(())) for board in open_boards), game, claim)
    return tuple(c.board for c in reversed(choices) if c.holds and len(c.best) < len(c.worths))


def sides_to_ask(case: Case) -> str:
    """A program's call was watched on one side."""
    return case.side if case.is_a_program else "".join(case.result.sides)


def asked_first(function: Function, board: str, case: Case) -> Choice | None:
    """In a new process. None if it gives no answer in time."""
    try:
        with function.engine.pool(RECORD_SEED) as pool:
            (answer,) = pool.answers(engine.to_move(board), [board])
    except GaveUp:
        return None
    return choice_of(board, answer, worth_of_moves(board, case.result.game), case.claim)


def survey(function: Function, case: Case, known: Sequence[Choice]) -> list[Choice]:
    """New choices, enough to be sure which blunder has the fewest free cells."""
    game, found = case.result.game, {choice.board: choice for choice in known}
    is_failure_a_fault = case.failure.kind in ("crash", "illegal")

    def keep(answers: Iterable[tuple[str, Answer]]) -> None:
        for choice in choices_of(answers, game, case.claim):
            # Outside its program, a function may fail for want of its surroundings.
            if not choice.faulty or is_failure_a_fault or not function.watched:
                found.setdefault(choice.board, choice)

    # It was never meant for all of these boards, and may hang on them.
    with suppress(GaveUp), function.engine.pool(RECORD_SEED) as pool:
        if case.result.sides[case.side].strategy is None:
            keep(_in_its_own_games(pool, game, case.side))
        for free in range(2, game.cells + 1):
            is_settled = any(
                each.is_blunder and len(each.worths) <= free for each in found.values()
            )
            if is_settled and free > _FREE_CELLS_FOR_PATTERNS:
                break
            side = "XO"[(game.cells - free) % 2]
            level = [b for b in testing_boards(game, case.claim) if b.count(".") == free]
            unasked = [
                board for board in level if board not in found and side in sides_to_ask(case)
            ]
            keep(zip(unasked, pool.answers(side, unasked), strict=True))
    return list(found.values())[len(known) :]


def _in_its_own_games(pool: Pool, game: Game, side: str) -> Iterator[tuple[str, Answer]]:
    walk = Walk(game, side).run(lambda boards: (pool.play(side, b, ONE_SAMPLE) for b in boards))
    return walk.strategy.entries()
