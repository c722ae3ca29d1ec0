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
from ttt._subjects.programs.menus import Menus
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
            _Players((ProgramPlayer(path, starters) for path in chain(found, paths)), watch),
            left_out=menus.ledger.left_out,
            for_two_people=lambda: [referee_for(o, starters, menus.obstacles) for o in for_two],
        )


class _Players:
    """Explores the menus only as far as players are asked for."""

    def __init__(self, players: Iterator[Player], watch: Watch) -> None:
        self._players, self._watch = players, watch
        self._found: list[Player] = []

    def __iter__(self) -> Iterator[Player]:
        for number in count():
            if number == len(self._found):
                self._watch.begin("finding its other settings", "tries")
                self._found += islice(self._players, 1)
            if number == len(self._found):
                return
            yield self._found[number]
