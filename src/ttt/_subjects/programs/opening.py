"""Learns how to play a program, and offers it as a subject."""

from collections.abc import Iterator
from contextlib import contextmanager

from ttt._model.game import Game
from ttt._model.results import EngineLabel
from ttt._model.subject import Subject
from ttt._processes.watch import Watch
from ttt._subjects.programs.menus import Menus
from ttt._subjects.programs.player import ProgramPlayer, Starters
from ttt._subjects.programs.refusals import refusal
from ttt._subjects.programs.runs import Runner
from ttt._subjects.programs.screen import Screen


@contextmanager
def open_program(
    screen: Screen, label: EngineLabel, menu: tuple[str, ...], watch: Watch
) -> Iterator[Subject]:
    """It gives the answers of `menu` first. Raises Unplayable if it finds no game."""
    watch.begin("finding how to play")
    with Runner(screen) as quick, Runner(screen, faithful=True) as faithful:
        menus = Menus(quick, watch)
        paths = menus.explore(menu)
        if not paths:
            raise refusal(label.name, screen, menus, menu)
        starters = Starters(quick, faithful, Runner(screen, faithful=True, forks=False))
        yield Subject(
            label._replace(reading=str(paths[0].openings[0].reading)),
            Game(),
            [ProgramPlayer(path, starters) for path in paths],
            left_out=tuple(menus.ledger.left_out()),
        )
