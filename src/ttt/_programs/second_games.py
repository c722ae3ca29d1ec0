"""Where a program offers another game, plays a few. They can find a loss, but prove nothing."""

import random
from collections.abc import Sequence
from contextlib import suppress

from ttt import engine
from ttt._programs.live_game import LiveGame, NotAnOpening, Opening
from ttt._programs.runs import Run, Runs
from ttt._programs.sampling import best_cells
from ttt._programs.screen import Action, Flooded

GAMES = 8
_MOST_IN_A_ROW = 10  # some programs go easy on a person who has not won for a while
_MOST_ANSWERS_TRIED = 4
_FIRST_MOVES = (0, 1, 4)


def _first_game(runs: Runs, opening: Opening, number: int) -> LiveGame:
    """By turns one that the person plays badly and one that the person plays well."""
    game = opening.begin(runs)
    try:
        while not game.is_over:
            plays_well = number % 2 == 1
            free = engine.free_cells(game.board)
            game.play(
                engine.move(game.board, engine.to_move(game.board)) if plays_well else free[0]
            )
    except BaseException:
        game.run.close()
        raise
    return game


def plays_on(runs: Runs, opening: Opening) -> str | None:
    """A finished board on which it still takes a move, if it is seen to."""
    with suppress(NotAnOpening, Flooded), _first_game(runs, opening, 0) as game:
        if not game.is_broken_off and game.accepts_another_move():
            return game.board
    return None


def way_to_another_game(runs: Runs, opening: Opening) -> tuple[Action, ...] | None:
    """What to answer when a game is over. It is empty if the next one comes unasked."""
    candidates: list[tuple[Action, ...]] = []
    with suppress(NotAnOpening, Flooded), _first_game(runs, opening, 0) as first:
        if first.run.latest.state == "waiting" and not first.is_broken_off:
            choices = first.run.session().choices(None)[:_MOST_ANSWERS_TRIED]
            candidates = [(), *((choice.action,) for choice in choices)]
    for answers in candidates:
        if second_game(runs, opening, answers, 0):
            return answers
    return None


def second_game(
    runs: Runs, opening: Opening, answers: Sequence[Action], number: int
) -> LiveGame | None:
    """The finished game, closed. None if there was none, or if it could not be followed.

    In the last of the `GAMES` the person plays on, and the first game that is lost is given.
    """
    chooser, latest = random.Random(number), None
    with suppress(NotAnOpening, Flooded), _first_game(runs, opening, number) as first:
        for _ in range(_MOST_IN_A_ROW if number == GAMES - 1 else 1):
            game = _next_game(latest or first, opening, answers, chooser)
            latest = game or latest
            if game is None or game.is_lost:
                break
    return latest


def _next_game(
    last: LiveGame, opening: Opening, answers: Sequence[Action], chooser: random.Random
) -> LiveGame | None:
    run, since = last.run, len(last.run.seen)
    if run.latest.state != "waiting":
        return None
    for action in answers:
        run.act(action, "e")
    if last.is_broken_off or not _answer_as_before(run, opening):
        return None
    # A game that came unasked began in the same breath as the last one ended.
    game = LiveGame(run, opening.reading, min(since, len(run.seen) - 1))
    game.earlier_games = last.earlier_games + 1
    while not game.is_over:
        cells = best_cells(game.board)
        usual = [cell for cell in _FIRST_MOVES if cell in cells]
        is_first_move = len(game.moves) < 2
        turn = game.play(usual[0] if is_first_move and usual else chooser.choice(cells))
        if turn.is_inferred and is_first_move:
            return None
    return None if game.is_broken_off else game


def _answer_as_before(run: Run, opening: Opening) -> bool:
    """Answers each question that it has asked before. Tells whether the same game may follow."""
    asked = [seen.question for seen in run.seen[: len(opening.route)]]
    for question, answer in zip(asked, opening.route[1:], strict=False):
        if run.latest.question == question:
            run.act(*answer)
    # A button might have changed the level. A typed game is told from a menu by playing it.
    is_typed = opening.reading.view.may_omit_last_move
    return run.latest.state == "waiting" and (is_typed or run.latest.question == asked[-1])
