"""Finds every way through a program's menus to a game, by trial."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ttt._model.choices import Branch
from ttt._model.errors import GaveUp
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_games import TooManyGames
from ttt._model.obstacles.of_programs import MenusUnfinished, RollsLeadNowhere
from ttt._model.text import one_line
from ttt._subjects.programs.accounting import FOR_TWO, LEADS_BACK, STOPS, Ledger
from ttt._subjects.programs.learning import Learner
from ttt._subjects.programs.runs import Input, Route, Runs
from ttt._subjects.programs.screen import Action, Choice, Flooded, Seen, why_unenumerated
from ttt._subjects.programs.screen_game import Opening
from ttt._subjects.programs.typed_answers import (
    NONSENSE,
    Response,
    answers_taken,
    is_like,
    last_line,
)

MOST_ANSWERS = 10  # in a row, before a game
MOST_MENUS = 150
MOST_OUTCOMES = 200  # of the rolls on one way through the menus
_SAMPLES = 10  # of those rolls, where they cannot be enumerated
_ANSWERS_OF_A_BOARD = 7  # the free cells at a second move


class MenuPath(NamedTuple):
    """One way through the menus, to the games that the program plays as one side."""

    menu: tuple[Action, ...]
    side: str
    openings: tuple[Opening, ...]  # one for each outcome of the rolls on the way
    offered: bool = True  # else it is a guess, or a detour that may have changed nothing
    same_screen_as: tuple[Action, ...] | None = None  # without a control that changed nothing
    obstacles: tuple[Obstacle, ...] = ()


class _Point(NamedTuple):
    """Where some answers lead. The routes differ in their rolls, and end at the same question."""

    routes: tuple[Route, ...]
    seen: Seen
    offered: bool = True
    passed: tuple[str, ...] = ()  # the questions on the way here
    has_returned: bool = False  # to one of those questions
    obstacles: tuple[Obstacle, ...] = ()
    idle_click: int | None = None  # which of the answers was a control that changed nothing

    @property
    def menu(self) -> tuple[Action, ...]:
        return _menu_of(self.routes[0])

    @property
    def same_screen_as(self) -> tuple[Action, ...] | None:
        if self.idle_click is None:
            return None
        return self.menu[: self.idle_click] + self.menu[self.idle_click + 1 :]


class Menus:
    def __init__(self, runs: Runs, watch: Callable[[], None]) -> None:
        self.learner = Learner(runs)
        self.ledger = Ledger()
        self._runs = runs
        self._watch = watch
        self._ways: dict[tuple[tuple[Action, ...], str], MenuPath] = {}
        self._visited: list[_Point] = []
        self._forks_of_chance: list[list[Route]] = []
        self._answers_by_question: dict[str, list[Choice]] = {}
        self._other_spellings: set[Action] = set()
        self._unfinished: list[Obstacle] = []  # it ends the search
        self._sampled: list[Obstacle] = []  # the search goes on, since it may find a loss

    def explore(self, given: Sequence[Action] = ()) -> list[MenuPath]:
        """Takes the `given` answers first, and finds the rest."""
        points = self._points_after(given)
        waiting = deque(point._replace(passed=(), has_returned=False) for point in points)
        try:
            while waiting and not self._unfinished:
                self._watch()
                waiting.extend(self._visit(waiting.popleft(), looks_further=not given))
            for way in list(self._ways.values()):
                self._add_its_other_spelling(way)
        except GaveUp as error:
            if not self._ways:
                raise
            self._unfinished.append(MenusUnfinished(str(error).rstrip(".")))
        self._account_for_games_not_played()
        return [self._with_obstacles(way) for way in self._ways.values()]

    def _points_after(self, menu: Sequence[Action]) -> list[_Point]:
        points = self._after(_Point(((),), Seen()), Choice(""))
        for action in menu:
            points = [each for point in points for each in self._after(point, Choice(action))]
        return points

    def _add_its_other_spelling(self, way: MenuPath) -> None:
        """A menu may take "x" for "X", and put it on the board, where the engine overlooks it."""
        reading = way.openings[0].reading
        other = reading.persons.swapcase()
        menu = tuple(other if action == reading.persons else action for action in way.menu)
        if other not in self._other_spellings or (menu, way.side) in self._ways:
            return
        respelled = reading._replace(persons=other)
        for point in self._points_after(menu):
            found = [self.learner.opening_with(route, respelled) for route in point.routes]
            self._add_ways(point, filter(None, found))

    def _visit(self, point: _Point, looks_further: bool) -> list[_Point]:
        if len(self._visited) == MOST_MENUS:
            self._unfinished.append(MenusUnfinished(f"there are more than {MOST_MENUS}"))
            return []
        if self._is_visited(point):
            self.ledger.found_no_game(point.menu, LEADS_BACK)
            return []
        self.ledger.gave(point.menu)
        self._visited.append(point)
        found = [self.learner.opening_at(route, point.seen.question) for route in point.routes]
        openings = [opening for opening in found if opening]
        self._add_ways(point, openings)
        is_game = bool(openings) or any(map(self.learner.is_a_game, point.routes))
        if is_game and self._runs.screen.verb == "type":
            return []
        if openings and (point.has_returned or not looks_further):
            return []
        if len(point.menu) >= MOST_ANSWERS:
            self._unfinished.append(MenusUnfinished(f"one takes over {MOST_ANSWERS} answers"))
            return []
        choices = self._choices(point, openings)
        if self._is_an_unread_game(point, choices):
            self._unfinished.append(MenusUnfinished("one leads to a game that ttt cannot read"))
            return []
        return [each for choice in choices for each in self._onward(point, choice, len(choices))]

    def _is_an_unread_game(self, point: _Point, choices: Sequence[Choice]) -> bool:
        """Two questions in a row that each take seven answers or more are moves, not menus.

        To go on would try every game as a way through the menus.
        """
        before = self._answers_by_question.get(point.passed[-1], []) if point.passed else []
        return min(len(before), len(choices)) >= _ANSWERS_OF_A_BOARD

    def _is_visited(self, point: _Point) -> bool:
        """Clicks lead to the same place in any order, and with any detour."""
        if self._runs.screen.verb == "type" or point.has_returned:
            return False
        return any(
            earlier.seen.question == point.seen.question
            and set(earlier.menu) <= set(point.menu)
            and earlier.menu != point.menu
            for earlier in self._visited
        )

    def _add_ways(self, point: _Point, openings: Iterable[Opening]) -> None:
        for opening in openings:
            self.ledger.found_a_game(point.menu)
            new = MenuPath(point.menu, opening.side, (), point.offered, point.same_screen_as)
            way = self._ways.get((point.menu, opening.side), new)
            self._ways[point.menu, opening.side] = way._replace(
                openings=(*way.openings, opening),
                obstacles=way.obstacles or point.obstacles,
            )

    def _choices(self, point: _Point, openings: Sequence[Opening]) -> Sequence[Choice]:
        keypad = openings[0].reading.keypad if openings else None
        with self._runs.follow(point.routes[0], keypad) as run:
            choices = run.session().choices(keypad)
        if self._runs.screen.verb != "type" or not choices:
            return choices
        if point.seen.question not in self._answers_by_question:
            answers = answers_taken(point.seen, choices, partial(self._response, point))
            self._account_for_stops(point, choices, answers.taken)
            others = [Choice(answers.any_other, offered=False)] if answers.any_other else []
            self._answers_by_question[point.seen.question] = [*map(Choice, answers.taken), *others]
            self._other_spellings.update(answers.other_spellings)
            if answers.are_a_sample:
                self._sampled.append(MenusUnfinished("one takes more numbers than ttt tried"))
        return self._answers_by_question[point.seen.question]

    def _account_for_stops(
        self, point: _Point, choices: Sequence[Choice], taken: list[str]
    ) -> None:
        """An answer on offer may end the program, or crash it in another way than nonsense does."""
        for action in [
            each.action for each in choices if each.offered and each.action not in taken
        ]:
            menu = (*point.menu, action)
            seen = self._end_of((*point.routes[0], Input(action, "e")))
            if seen.state == "ended":
                self.ledger.found_no_game(menu, STOPS)
            elif seen.state == "crashed":
                to_nonsense = self._end_of((*point.routes[0], Input(NONSENSE, "e")))
                if not is_like(to_nonsense.error, action, seen.error):
                    self.ledger.doubt(menu, f"it crashes: {one_line(last_line(seen.error))}")

    def _response(self, point: _Point, action: Action) -> Response | None:
        self._watch()
        with self._runs.follow(point.routes[0]) as run:
            try:
                seen = run.act(action, "e")
            except Flooded:
                return None
            if seen.state != "waiting":
                return None
            with suppress(Flooded):
                return Response(seen, repeats=run.act(action, "e").text == seen.text)
            return Response(seen, repeats=False)

    def _onward(self, point: _Point, choice: Choice, among: int) -> Iterable[_Point]:
        """A choice that leads back may have changed a setting, so one return is followed."""
        for following in self._after(point, choice):
            question = following.seen.question
            if question not in following.passed:
                yield following
            elif choice.offered and not point.has_returned:
                stayed = question == point.seen.question
                is_typed = self._runs.screen.verb == "type"
                yield following._replace(
                    offered=following.offered and is_typed and not stayed and among > 1,
                    passed=(),
                    has_returned=True,
                    idle_click=len(point.menu) if stayed and not is_typed else None,
                )
            else:
                self.ledger.found_no_game(following.menu, LEADS_BACK)

    def _after(self, point: _Point, choice: Choice) -> list[_Point]:
        outcomes, obstacle = self._outcomes(point.routes, choice.action)
        obstacles = point.obstacles or ((obstacle,) if obstacle else ())
        if obstacle and not point.obstacles:
            outcomes = dict(list(outcomes.items())[:1]) | self._samples(point, choice)
        elif len(outcomes) > 1:
            self._forks_of_chance.append(list(outcomes))
        by_question: dict[str, list[Route]] = {}
        for route, seen in outcomes.items():
            if seen.state == "ended":
                self.ledger.found_no_game(_menu_of(route), STOPS)
            else:
                by_question.setdefault(seen.question, []).append(route)
        passed = (*point.passed, point.seen.question) if point.routes[0] else ()
        offered = point.offered and choice.offered
        return [
            point._replace(
                routes=tuple(routes),
                seen=outcomes[routes[0]],
                offered=offered,
                passed=passed,
                obstacles=obstacles,
            )
            for routes in by_question.values()
        ]

    def _outcomes(
        self, routes: Iterable[Route], action: Action
    ) -> tuple[dict[Route, Seen], Obstacle | None]:
        """Takes the action after each route, under every branch of its rolls."""
        outcomes: dict[Route, Seen] = {}
        waiting = deque((route, Branch()) for route in routes)
        while waiting and len(outcomes) < MOST_OUTCOMES:
            self._watch()
            route, branch = waiting.popleft()
            longer = (*route, Input(action, branch.script))
            seen = outcomes[longer] = self._end_of(longer)
            if why_unenumerated([seen]) is None:
                waiting.extend((route, other) for other in branch.passed_by(seen.rolls.widths))
        return outcomes, TooManyGames() if waiting else why_unenumerated(outcomes.values())

    def _samples(self, point: _Point, choice: Choice) -> dict[Route, Seen]:
        actions = [*(done.action for done in point.routes[0]), choice.action]
        routes = [
            tuple(Input(action, f"s{seed}") for action in actions)
            for seed in range(1, _SAMPLES + 1)
        ]
        return {route: self._end_of(route) for route in routes}

    def _end_of(self, route: Route) -> Seen:
        try:
            with self._runs.follow(route) as run:
                return run.latest
        except Flooded:
            if len(route) == 1:
                raise
            return Seen("ended")

    def _account_for_games_not_played(self) -> None:
        learner, ledger = self.learner, self.ledger
        for route, _ in learner.against_the_rules:
            ledger.doubt(_menu_of(route), "its game did not fit the rules")
        for route in learner.opponent_in_doubt:
            ledger.doubt(_menu_of(route), "the opponent may be a person or the computer")
        for route, _ in learner.without_opponent:
            if learner.fails_at_once(route):
                ledger.doubt(_menu_of(route), "its game failed at the first move")
            else:
                ledger.found_no_game(_menu_of(route), FOR_TWO)

    def _with_obstacles(self, way: MenuPath) -> MenuPath:
        """If one outcome of a roll leads to this way, each of the others must lead to some way."""
        everywhere = [opening.route for each in self._ways.values() for opening in each.openings]
        here = [opening.route for opening in way.openings]
        obstacles = [*way.obstacles, *self._unfinished, *self._sampled, *self.ledger.obstacles()]
        for outcomes in self._forks_of_chance:
            lost = [route for route in outcomes if not _leads_to(route, everywhere)]
            if lost and any(_leads_to(route, here) for route in outcomes):
                obstacles.append(RollsLeadNowhere(way.menu[: len(lost[0]) - 1]))
        return way._replace(obstacles=tuple(obstacles))


def _menu_of(route: Route) -> tuple[Action, ...]:
    return tuple(done.action for done in route[1:])


def _leads_to(route: Route, longer_routes: Iterable[Route]) -> bool:
    return any(longer[: len(route)] == route for longer in longer_routes)
