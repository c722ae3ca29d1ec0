"""Types answers at each question of a console, and keeps those that it takes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from ttt._model.text import one_line
from ttt._subjects.programs.accounting import STOPS, Ledger
from ttt._subjects.programs.menu_points import Point, end_of
from ttt._subjects.programs.runs import Input, Runner
from ttt._subjects.programs.screen import Action, Choice, Flooded, Seen
from ttt._subjects.programs.typed_answers import (
    NONSENSE,
    Response,
    answers_taken,
    is_like,
    last_line,
)


class TypedMenus:
    def __init__(self, runner: Runner, ledger: Ledger, watch: Callable[[], None]) -> None:
        self.by_question: dict[str, list[Choice]] = {}
        self.other_spellings: set[Action] = set()
        self.are_a_sample = False  # some question takes more numbers than were tried
        self._runner = runner
        self._ledger = ledger
        self._watch = watch

    def taken_at(self, point: Point, suggested: Sequence[Choice]) -> list[Choice]:
        question = point.seen.question
        if question not in self.by_question:
            answers = answers_taken(point.seen, suggested, partial(self._response, point))
            for choice in suggested:
                if choice.offered and choice.action not in answers.taken:
                    self._account_for(point, choice.action)
            others = [Choice(answers.any_other, offered=False)] if answers.any_other else []
            self.by_question[question] = [*map(Choice, answers.taken), *others]
            self.other_spellings.update(answers.other_spellings)
            self.are_a_sample |= answers.are_a_sample
        return self.by_question[question]

    def _account_for(self, point: Point, action: Action) -> None:
        """An answer on offer may end the program, or crash it in another way than nonsense does."""
        menu, seen = (*point.menu, action), self._after(point, action)
        if seen.state == "ended":
            self._ledger.found_no_game(menu, STOPS)
        elif seen.state == "crashed":
            to_nonsense = self._after(point, NONSENSE)
            if not is_like(to_nonsense.error, action, seen.error):
                self._ledger.doubt(menu, f"it crashes: {one_line(last_line(seen.error))}")

    def _after(self, point: Point, action: Action) -> Seen:
        return end_of(self._runner, (*point.routes[0], Input(action, "e")))

    def _response(self, point: Point, action: Action) -> Response | None:
        self._watch()
        response = None
        with self._runner.follow(point.routes[0]) as run, suppress(Flooded):
            seen = run.act(action, "e")
            if seen.state == "waiting":
                response = Response(seen, repeats=False)
                response = Response(seen, repeats=run.act(action, "e").text == seen.text)
        return response
