"""Finds how a program goes on to another game, once one is over."""

from collections.abc import Sequence
from contextlib import suppress

from ttt._subjects.programs.runs import ProgramRun, Runner
from ttt._subjects.programs.screen import Action, Flooded
from ttt._subjects.programs.screen_game import NotAnOpening, Opening, ScreenGame

_MOST_ANSWERS_TRIED = 4


def _play_out(game: ScreenGame) -> bool:
    """Plays it, and tells whether it ended by the rules."""
    game.play_out()
    return not game.is_broken_off


def answers_for_another(runner: Runner, opening: Opening) -> tuple[Action, ...] | None:
    """What to answer when a game is over. It is empty if the next one comes unasked."""
    candidates: list[tuple[Action, ...]] = []
    with suppress(NotAnOpening, Flooded), opening.begin(runner) as first:
        if _play_out(first) and first.run.latest.state == "waiting":
            choices = first.run.session().choices()[:_MOST_ANSWERS_TRIED]
            candidates = [(), *((choice.action,) for choice in choices)]
    for answers in candidates:
        with suppress(NotAnOpening, Flooded), opening.begin(runner) as first:
            second = _play_out(first) and next_game(first, opening, answers)
            if second and _play_out(second):
                return answers
    return None


def next_game(last: ScreenGame, opening: Opening, answers: Sequence[Action]) -> ScreenGame | None:
    run, since = last.run, len(last.run.seen)
    if run.latest.state != "waiting" or last.is_broken_off:
        return None
    with suppress(NotAnOpening, Flooded):
        for action in answers:
            run.act(action, "e")
        if _answer_as_before(run, opening):
            # A game that came unasked began in the same breath as the last one ended.
            return ScreenGame(run, opening.reading, min(since, len(run.seen) - 1))
    return None


def _answer_as_before(run: ProgramRun, opening: Opening) -> bool:
    """Answers each question that it has asked before. Tells whether the same game may follow."""
    asked = [seen.question for seen in run.seen[: len(opening.route)]]
    for question, answer in zip(asked, opening.route[1:], strict=False):
        if run.latest.question == question:
            run.act(*answer)
    # A button might have changed the level. A typed game is told from a menu by playing it.
    return run.latest.state == "waiting" and (run.is_typed or run.latest.question == asked[-1])
