"""Where answers to a program's menus lead, under every outcome of the rolls that follow them."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ttt._model.choices import Branch
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_games import TooManyGames
from ttt._subjects.programs.accounting import STOPS, Ledger, Menu
from ttt._subjects.programs.runs import Input, Route, Runner
from ttt._subjects.programs.screen import Action, Choice, Flooded, Seen, why_unenumerated

MOST_OUTCOMES = 200  # of the rolls on one path through the menus
_SAMPLES = 10  # of those rolls, where they cannot be enumerated


class Point(NamedTuple):
    """Where some answers lead. The routes differ in their rolls, and end at the same question."""

    routes: tuple[Route, ...]
    seen: Seen
    words: tuple[str, ...] = ()  # what the program calls each of the answers
    offered: bool = True  # else it is a guess, or a detour that may have changed nothing
    passed: tuple[str, ...] = ()  # the questions on the way here
    has_returned: bool = False  # to one of those questions
    obstacles: tuple[Obstacle, ...] = ()
    idle_click: int | None = None  # which of the answers was a control that changed nothing

    @property
    def menu(self) -> Menu:
        return menu_of(self.routes[0])

    @property
    def same_screen_as(self) -> Menu | None:
        if self.idle_click is None:
            return None
        return self.menu[: self.idle_click] + self.menu[self.idle_click + 1 :]


def menu_of(route: Route) -> Menu:
    return tuple(done.action for done in route[1:])


def end_of(runner: Runner, route: Route) -> Seen:
    """What the program shows after a route. A flood counts as an end, except as it starts."""
    try:
        with runner.follow(route) as run:
            return run.latest
    except Flooded:
        if len(route) == 1:
            raise
        return Seen("ended")


class Points:
    def __init__(self, runner: Runner, ledger: Ledger, watch: Callable[[int], None]) -> None:
        self.random_outcomes: list[list[Route]] = []  # of each answer that had several
        self._runner = runner
        self._ledger = ledger
        self._watch = watch

    def at(self, menu: Sequence[Action]) -> list[Point]:
        """Starts the program, and gives these answers."""
        points = [Point(((),), Seen())]
        for action in ("", *menu):
            points = [each for point in points for each in self.after(point, Choice(action))]
        return points

    def after(self, point: Point, choice: Choice) -> list[Point]:
        """One for each question that may come next."""
        outcomes, obstacle = self._outcomes(point.routes, choice.action)
        obstacles = point.obstacles or ((obstacle,) if obstacle else ())
        if obstacle and not point.obstacles:
            outcomes = dict(list(outcomes.items())[:1]) | self._samples(point, choice)
        elif len(outcomes) > 1:
            self.random_outcomes.append(list(outcomes))
        by_question: dict[str, list[Route]] = {}
        for route, seen in outcomes.items():
            if seen.state == "ended":
                self._ledger.found_no_game(menu_of(route), STOPS)
            else:
                by_question.setdefault(seen.question, []).append(route)
        words = self._runner.screen.words_for(choice.action, point.seen)
        onward = point._replace(
            words=(*point.words, words) if point.routes[0] else (),
            offered=point.offered and choice.offered,
            passed=(*point.passed, point.seen.question) if point.routes[0] else (),
            obstacles=obstacles,
        )
        return [
            onward._replace(routes=tuple(routes), seen=outcomes[routes[0]])
            for routes in by_question.values()
        ]

    def _outcomes(
        self, routes: Iterable[Route], action: Action
    ) -> tuple[dict[Route, Seen], Obstacle | None]:
        """Takes the action after each route, under every branch of its rolls."""
        outcomes: dict[Route, Seen] = {}
        waiting = deque((route, Branch()) for route in routes)
        while waiting and len(outcomes) < MOST_OUTCOMES:
            self._watch(1)
            route, branch = waiting.popleft()
            longer = (*route, Input(action, branch.script))
            seen = outcomes[longer] = end_of(self._runner, longer)
            if why_unenumerated([seen]) is None:
                waiting.extend((route, other) for other in branch.passed_by(seen.rolls.widths))
        return outcomes, TooManyGames() if waiting else why_unenumerated(outcomes.values())

    def _samples(self, point: Point, choice: Choice) -> dict[Route, Seen]:
        actions = [*(done.action for done in point.routes[0]), choice.action]
        routes = [
            tuple(Input(action, f"s{seed}") for action in actions)
            for seed in range(1, _SAMPLES + 1)
        ]
        return {route: end_of(self._runner, route) for route in routes}
