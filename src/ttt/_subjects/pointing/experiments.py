"""Clicks that find out, at one point of the menus, where the board is and which places are free."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import cast

from ttt._subjects.pointing.instance import Instance
from ttt._subjects.pointing.layout import Layout
from ttt._subjects.pointing.marks import Appearances, Marks
from ttt._subjects.pointing.places import find_areas
from ttt._subjects.pointing.session import MOVE_PATIENCE, PointerSession
from ttt._subjects.programs.screen import Session
from ttt._subjects.runtimes.pointer_messages import NOWHERE, Area, Command, Point, Report

_LOWEST_ROLLS = "e"
_SLOW = 5  # times as long as a click that does nothing


class _SlowReply(Exception):
    pass


class Experiments:
    def __init__(self, arrive: Callable[[], Session]) -> None:
        self._arrive = arrive
        self._original: Instance | None = None  # never clicked; it is forked where that can be done
        self._current: Instance | None = None  # no click has had an effect on it yet
        self._surface: Point | None = None

    def close(self) -> None:
        self._discard()
        if self._original:
            self._original.close()

    def search_the_surface(self) -> tuple[Area, ...]:
        """After a slow reply it goes on in copies of that run, where the replies are quicker."""
        self._instance()
        with suppress(_SlowReply):
            return self._search(stops_if_slow=self._original is not None)
        fresh, later = self._original, self._instance()
        self._original, self._current = later, None
        try:
            with closing(later):
                areas = self._search(stops_if_slow=False)
        finally:
            self._original = fresh
        return areas or self._search(stops_if_slow=False)

    def _search(self, stops_if_slow: bool) -> tuple[Area, ...]:
        if self._surface is None:
            return ()
        began = time.monotonic()
        untouched = self._drawing_after(NOWHERE)
        slow_seconds = _SLOW * (time.monotonic() - began)
        self._discard()

        def outcome(point: Point) -> str | None:
            is_fresh, began = self._current is None, time.monotonic()
            drawing = self._drawing_after(point)
            if drawing == untouched:
                return None
            if stops_if_slow and time.monotonic() - began > slow_seconds:
                raise _SlowReply
            self._discard()
            # A run that has been used may differ only because more time has passed in it.
            return drawing if is_fresh else outcome(point)

        areas = find_areas(self._surface, outcome)
        self._discard()
        return areas

    def learn_appearances(self, layout: Layout) -> bool:
        """Clicks one place of each appearance to see if it is free. False if this is no board."""
        board = self._perform(Command("wait", 0, layout.areas)).observations[-1].board
        if not board:
            return False
        is_taken = dict(layout.is_taken)
        for cell, appearance in enumerate(board):
            if appearance not in is_taken:
                after = self._board_after_click(layout, board, cell)
                is_taken[appearance] = not after
                # Some programs let the person mark over them, but a reply is never free.
                drawn = (new for new, old in zip(after, board, strict=False) if new != old)
                is_taken |= dict.fromkeys(drawn, True)
            if sum(is_taken.get(appearance, False) for appearance in board) > 1:
                return False
        layout.learn(board, is_taken)
        return True

    def _board_after_click(self, layout: Layout, board: Appearances, cell: int) -> Appearances:
        """Empty if the click left no mark."""
        click = Command("cell", MOVE_PATIENCE, layout.areas, _LOWEST_ROLLS, cell=cell)
        at_rest = self._perform(click).observations[-1]
        self._discard()
        return at_rest.board if Marks(board).note_my_move(cell, [at_rest]) else ()

    def _drawing_after(self, point: Point) -> str:
        report = self._perform(Command("point", MOVE_PATIENCE, script=_LOWEST_ROLLS, point=point))
        return report.survey.drawing if report.survey else ""

    def _perform(self, command: Command) -> Report:
        return self._instance().perform(command)

    def _instance(self) -> Instance:
        if self._current is None and self._original:
            self._current = self._original.fork()
        if self._current is None:
            session = cast(PointerSession, self._arrive())
            self._surface = session.survey.surface
            self._current = session.instance
            if copy := session.instance.fork():
                self._original, self._current = session.instance, copy
        return self._current

    def _discard(self) -> None:
        if self._current:
            self._current.close()
        self._current = None
