"""Types answers at each question of a console, and keeps those that it takes."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from ttt._model.text import one_line
from ttt._processes.threads import side_by_side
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
    def __init__(self, runner: Runner, ledger: Ledger, watch: Callable[[int], None]) -> None:
        self.by_question: dict[str, list[Choice]] = {}
        self.other_spellings: set[Action] = set()
        self.only_sampled: list[str] = []  # questions that take more numbers than were tried
        self._runner = runner
        self._ledger = ledger
        self._watch = watch

    def taken_at(self, point: Point, suggested: Sequence[Choice]) -> list[Choice]:
        question = point.seen.question
        if question not in self.by_question:
            answers = answers_taken(point.seen, suggested, partial(self._responses, point))
            for choice in suggested:
                if choice.offered and choice.action not in answers.taken:
                    self._account_for(point, choice.action)
            others = [Choice(answers.any_other, offered=False)] if answers.any_other else []
            self.by_question[question] = [*map(Choice, answers.taken), *others]
            self.other_spellings.update(answers.other_spellings)
            if answers.are_a_sample:
                self.only_sampled.append(one_line(last_line(point.seen.text)))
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

    def _responses(self, point: Point, actions: Iterable[Action]) -> dict[Action, Response]:
        """Side by side, since any of them may start a slow search."""
        actions = list(actions)
        tried = side_by_side(partial(self._response, point), actions, self._runner.jobs)
        return {action: each for action, each in zip(actions, tried, strict=True) if each}

    def _response(self, point: Point, action: Action) -> Response | None:
        self._watch(1)
        response = None
        with self._runner.follow(point.routes[0]) as run, suppress(Flooded):
            seen = run.act(action, "e")
            if seen.state == "waiting":
                response = Response(seen, repeats=False)
                response = Response(seen, repeats=run.act(action, "e").text == seen.text)
        return response
