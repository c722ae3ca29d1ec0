"""Clicks that find out, at one point of the menus, where the board is and which places are free."""

from collections.abc import Callable
from typing import cast

from ttt._subjects.pointing.layout import Layout
from ttt._subjects.pointing.marks import Looks, Marks
from ttt._subjects.pointing.places import find_areas
from ttt._subjects.pointing.run import Run
from ttt._subjects.pointing.session import MOVE_PATIENCE, PointerSession
from ttt._subjects.programs.screen import Session
from ttt._subjects.runtimes.pointer_messages import Area, Command, Point, Report

_LOWEST_ROLLS = "e"
_NOWHERE = (-1, -1)


class Experiments:
    def __init__(self, arrive: Callable[[], Session]) -> None:
        self._arrive = arrive
        self._original: Run | None = None  # never clicked; it is forked where that can be done
        self._current: Run | None = None  # no click has had an effect on it yet
        self._surface: Point | None = None

    def close(self) -> None:
        self._discard()
        if self._original:
            self._original.close()

    def search_the_surface(self) -> tuple[Area, ...]:
        self._run()
        if self._surface is None:
            return ()
        untouched = self._drawing_after(_NOWHERE)
        self._discard()

        def outcome(point: Point) -> str | None:
            is_fresh = self._current is None
            drawing = self._drawing_after(point)
            if drawing == untouched:
                return None
            self._discard()
            # A run that has been used may differ only because more time has passed in it.
            return drawing if is_fresh else outcome(point)

        areas = find_areas(self._surface, outcome)
        self._discard()
        return areas

    def learn_the_looks(self, layout: Layout) -> bool:
        """Clicks one place of each look, to see whether it is free. False if this is no board."""
        looks = self._perform(Command("wait", 0, layout.areas)).glimpses[-1].looks
        if not looks:
            return False
        free, taken = set(layout.free_looks), set(layout.taken_looks)
        for cell, look in enumerate(looks):
            if look not in free and look not in taken:
                after = self._looks_after_click(layout, looks, cell)
                (free if after else taken).add(look)
                # Some programs let the person mark over them, but a reply's look is never free.
                taken.update(new for new, old in zip(after, looks, strict=False) if new != old)
            if sum(look in taken for look in looks) > 1:
                return False
        layout.learn(looks, taken)
        return True

    def _looks_after_click(self, layout: Layout, looks: Looks, cell: int) -> Looks:
        """None at all if the click left no mark."""
        click = Command("cell", MOVE_PATIENCE, layout.areas, _LOWEST_ROLLS, cell=cell)
        at_rest = self._perform(click).glimpses[-1]
        self._discard()
        return at_rest.looks if Marks(looks).note_my_move(cell, [at_rest]) else ()

    def _drawing_after(self, point: Point) -> str:
        report = self._perform(Command("point", MOVE_PATIENCE, script=_LOWEST_ROLLS, point=point))
        return report.survey.drawing if report.survey else ""

    def _perform(self, command: Command) -> Report:
        return self._run().perform(command)

    def _run(self) -> Run:
        if self._current is None and self._original:
            self._current = self._original.fork()
        if self._current is None:
            session = cast(PointerSession, self._arrive())
            self._surface = session.survey.surface
            self._current = session.run
            if copy := session.run.fork():
                self._original, self._current = session.run, copy
        return self._current

    def _discard(self) -> None:
        if self._current:
            self._current.close()
        self._current = None
