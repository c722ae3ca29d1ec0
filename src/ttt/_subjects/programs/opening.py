"""Learns how to play a program, and offers it as a subject."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count, islice

from ttt._model.game import Game
from ttt._model.results import EngineLabel
from ttt._model.settings import Settings
from ttt._model.subject import Player, Subject
from ttt._processes.threads import jobs_for
from ttt._processes.watch import Watch
from ttt._subjects.programs.accounting import Menu
from ttt._subjects.programs.menus import MenuPath, Menus
from ttt._subjects.programs.player import ProgramPlayer, Starters
from ttt._subjects.programs.refusals import refusal
from ttt._subjects.programs.runs import Runner
from ttt._subjects.programs.screen import Screen
from ttt._subjects.programs.two_people import referee_for


@contextmanager
def open_program(
    screen: Screen, label: EngineLabel, menu: Menu, watch: Watch, settings: Settings
) -> Iterator[Subject]:
    """It gives the answers of `menu` first. Raises Unplayable if it finds no game."""
    watch.begin("finding how to play", "tries")
    quick = Runner(screen, jobs=jobs_for(settings.jobs, screen.most_jobs))
    # A faithful window takes a picture of each move, which is too costly for many games.
    with quick, Runner(screen, faithful=True, forks=screen.is_typed) as faithful:
        menus = Menus(quick, watch)
        paths = menus.explore(menu)
        found = list(islice(paths, 1))
        for_two = menus.learner.openings_for_two
        if not found and not (for_two and settings.is_only_about_rules):
            raise refusal(label.name, screen, menus, menu)
        reading = (found[0].openings if found else for_two)[0].reading
        starters = Starters(quick, faithful)
        yield Subject(
            label._replace(reading=str(reading)),
            Game(),
            _Players(chain(found, paths), starters, watch),
            left_out=menus.ledger.left_out,
            for_two_people=lambda: [referee_for(o, starters, menus.obstacles) for o in for_two],
        )


class _Players:
    """Explores the menus only as far as players are asked for."""

    def __init__(self, paths: Iterator[MenuPath], starters: Starters, watch: Watch) -> None:
        self._paths, self._starters, self._watch = paths, starters, watch
        self._found: dict[tuple[Menu, str], ProgramPlayer] = {}

    def __iter__(self) -> Iterator[Player]:
        for number in count():
            if number == len(self._found) and not self._find_another():
                return
            yield list(self._found.values())[number]

    def _find_another(self) -> bool:
        self._watch.begin("finding its other settings", "tries")
        for path in self._paths:
            if known := self._found.get((path.menu, path.side)):
                known.take(path)
            else:
                self._found[path.menu, path.side] = ProgramPlayer(path, self._starters)
                return True
        return False
