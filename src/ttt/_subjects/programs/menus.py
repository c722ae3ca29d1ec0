"""Finds every path through a program's menus to a game, breadth first."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ttt._model.errors import GaveUp
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_programs import MenusNotExplored, MenusUnfinished, RollsLeadNowhere
from ttt._subjects.programs.accounting import FOR_TWO, LEADS_BACK, Ledger, Menu
from ttt._subjects.programs.learning import Learner
from ttt._subjects.programs.menu_points import Point, Points, menu_of
from ttt._subjects.programs.runs import Route, Runner
from ttt._subjects.programs.screen import Action, Choice
from ttt._subjects.programs.screen_game import Opening
from ttt._subjects.programs.typed_menus import TypedMenus

MOST_ANSWERS = 10  # in a row, before a game
MOST_MENUS = 150
_ANSWERS_OF_A_BOARD = 7  # the free cells at a second move


@dataclass
class MenuPath:
    """The answers that lead to the games which the program plays as one side."""

    point: Point  # the first at which one was found
    side: str
    openings: list[Opening] = field(default_factory=list)  # for each outcome of its rolls
    obstacles: Sequence[Obstacle] = ()  # from those rolls
    obstacles_of_the_search: Sequence[Obstacle] = (MenusNotExplored(),)


class Menus:
    def __init__(self, runner: Runner, watch: Callable[[int], None]) -> None:
        self.learner = Learner(runner)
        self.ledger = Ledger()
        self._runner = runner
        self._is_typed = runner.screen.is_typed
        self._watch = watch
        self._points = Points(runner, self.ledger, watch)
        self._typed = TypedMenus(runner, self.ledger, watch)
        self._paths: dict[tuple[Menu, str], MenuPath] = {}
        self._not_yielded: list[MenuPath] = []
        self._visited: list[Point] = []
        self._controls: dict[str, list[Action]] = {}  # by question
        self._unfinished: list[str] = []  # why the search stopped

    def explore(self, given: Sequence[Action] = ()) -> Iterator[MenuPath]:
        """Takes the `given` answers first, and finds the rest.

        It yields each path as soon as it is found. A path may gain openings later, and it has an
        obstacle until the search is finished.
        """
        waiting = deque(point._replace(passed=()) for point in self._points.at(given))
        try:
            while waiting and not self._unfinished:
                self._watch(1)
                point = waiting.popleft()
                openings = self._visit(point)
                if not waiting or waiting[0].menu != point.menu:  # each outcome of its rolls is in
                    yield from self._new_paths()
                if openings is not None:
                    waiting.extend(self._beyond(point, openings, tries_controls=not given))
            for path in list(self._paths.values()):
                self._add_its_other_spelling(path)
        except GaveUp as error:
            if not self._paths:
                raise
            self._unfinished.append(str(error).rstrip("."))
        for question in self._typed.only_sampled:
            self._unfinished.append(f"{question!r} takes more numbers than ttt tried")
        self._account_for_games_not_played()
        for path in self._paths.values():
            path.obstacles_of_the_search = [*self.obstacles(), *self._rolls_that_lead_nowhere(path)]
        yield from self._new_paths()

    def _new_paths(self) -> list[MenuPath]:
        new, self._not_yielded = self._not_yielded, []
        return new

    def _visit(self, point: Point) -> list[Opening] | None:
        """Adds any game that begins here. None if there is no need to look further from here."""
        if len(self._visited) == MOST_MENUS:
            self._stop(f"there are more than {MOST_MENUS}")
            return None
        if self._is_visited(point):
            self.ledger.found_no_game(point.menu, LEADS_BACK)
            return None
        self.ledger.gave(point.menu)
        self._visited.append(point)
        found = [self.learner.opening_at(route, point.seen.question) for route in point.routes]
        openings = [opening for opening in found if opening]
        self._add_paths(point, openings)
        return openings

    def _beyond(self, point: Point, openings: list[Opening], tries_controls: bool) -> list[Point]:
        """The points that the answers at this one lead to."""
        is_game = bool(openings) or any(map(self.learner.is_a_game, point.routes))
        if is_game and self._is_typed:
            return []
        if openings and (point.has_returned or not tries_controls):
            return []
        if len(point.menu) >= MOST_ANSWERS:
            return self._stop(f"one takes over {MOST_ANSWERS} answers")
        choices = self._choices(point, openings)
        self._controls[point.seen.question] = [choice.action for choice in choices]
        if self._is_an_unread_game(point, choices):
            return self._stop("one leads to a game that ttt cannot read")
        return [each for choice in choices for each in self._onward(point, choice, len(choices))]

    def _stop(self, why: str) -> list[Point]:
        self._unfinished.append(why)
        return []

    def _is_visited(self, point: Point) -> bool:
        """Clicks lead to the same place in any order, and with others that the screen shows undone.

        A control that is no longer in sight may have chosen a level, however the screen looks.
        """
        if self._is_typed or point.has_returned:
            return False
        in_sight = {*self._controls.get(point.seen.question, ()), *point.seen.selected}
        return any(
            earlier.seen.question == point.seen.question
            and set(earlier.menu) <= set(point.menu) <= {*earlier.menu, *in_sight}
            and earlier.menu != point.menu
            for earlier in self._visited
        )

    def _add_paths(self, point: Point, openings: Iterable[Opening]) -> None:
        for opening in openings:
            self.ledger.found_a_game(point.menu)
            key = (point.menu, opening.side)
            if key not in self._paths:
                self._paths[key] = MenuPath(point, opening.side)
                self._not_yielded.append(self._paths[key])
            path = self._paths[key]
            path.openings.append(opening)
            path.obstacles = path.obstacles or point.obstacles

    def _choices(self, point: Point, openings: Sequence[Opening]) -> Sequence[Choice]:
        keypad = openings[0].reading.keypad if openings else None
        with self._runner.follow(point.routes[0], keypad) as run:
            choices = run.session().choices()
        return self._typed.taken_at(point, choices) if self._is_typed and choices else choices

    def _is_an_unread_game(self, point: Point, choices: Sequence[Choice]) -> bool:
        """Two questions in a row that each take seven answers or more are moves, not menus.

        To go on would try every game as a path through the menus.
        """
        before = self._typed.by_question.get(point.passed[-1], []) if point.passed else []
        return min(len(before), len(choices)) >= _ANSWERS_OF_A_BOARD

    def _onward(self, point: Point, choice: Choice, among: int) -> Iterator[Point]:
        """A choice that leads back may have changed a setting, so one return is explored."""
        for following in self._points.after(point, choice):
            question = following.seen.question
            if question not in following.passed:
                yield following
            elif choice.offered and not point.has_returned:
                stayed = question == point.seen.question
                yield following._replace(
                    offered=following.offered and self._is_typed and not stayed and among > 1,
                    passed=(),
                    has_returned=True,
                    idle_click=len(point.menu) if stayed and not self._is_typed else None,
                )
            else:
                self.ledger.found_no_game(following.menu, LEADS_BACK)

    def _add_its_other_spelling(self, path: MenuPath) -> None:
        """A menu may take "x" for "X", and put it on the board, where the engine overlooks it."""
        reading = path.openings[0].reading
        other = reading.persons.swapcase()
        menu = tuple(other if action == reading.persons else action for action in path.point.menu)
        if other not in self._typed.other_spellings or (menu, path.side) in self._paths:
            return
        respelled = reading._replace(persons=other)
        for point in self._points.at(menu):
            found = [self.learner.opening_with(route, respelled) for route in point.routes]
            self._add_paths(point, filter(None, found))

    def _account_for_games_not_played(self) -> None:
        learner, ledger = self.learner, self.ledger
        for route in learner.opponent_in_doubt:
            ledger.doubt(menu_of(route), "the opponent may be a person or the computer")
        for route, _ in learner.against_the_rules:
            ledger.doubt(menu_of(route), "its game did not fit the rules")
        for route, _ in learner.for_two_people:
            ledger.found_no_game(menu_of(route), FOR_TWO)

    def obstacles(self) -> list[Obstacle]:
        """Those that stand in the way of every path."""
        return [*map(MenusUnfinished, self._unfinished), *self.ledger.obstacles()]

    def _rolls_that_lead_nowhere(self, path: MenuPath) -> Iterator[Obstacle]:
        """If one outcome of a roll leads to this path, each other must lead to some path."""
        everywhere = [opening.route for each in self._paths.values() for opening in each.openings]
        here = [opening.route for opening in path.openings]
        for outcomes in self._points.random_outcomes:
            lost = [route for route in outcomes if not _leads_to(route, everywhere)]
            if lost and any(_leads_to(route, here) for route in outcomes):
                yield RollsLeadNowhere(path.point.menu[: len(lost[0]) - 1])


def _leads_to(route: Route, longer_routes: Iterable[Route]) -> bool:
    return any(longer[: len(route)] == route for longer in longer_routes)
