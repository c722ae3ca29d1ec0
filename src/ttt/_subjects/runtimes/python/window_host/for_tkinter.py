"""Plays a tkinter program. Its widgets are real, and are sent the events of real clicks."""

import io
import os
import tkinter as tk
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from typing import Any

from ttt._subjects.runtimes.pointer_messages import Appearance, Point
from ttt._subjects.runtimes.python.chance.patching import replace
from ttt._subjects.runtimes.python.window_host import tk_board, tk_controls
from ttt._subjects.runtimes.python.window_host.agent import Agent
from ttt._subjects.runtimes.python.window_host.messages import RELAY_VARIABLE
from ttt._subjects.runtimes.python.window_host.tk_board import exists, is_shown
from ttt._subjects.runtimes.python.window_host.tk_connection import Connection
from ttt._subjects.runtimes.python.window_host.tk_waits import Waits
from ttt._subjects.runtimes.python.window_host.toolkit import Clickable, Step, Toolkit


class Driver(Toolkit):
    def __init__(self) -> None:
        self._roots: list[tk.Tk] = []
        self._grid: list[tk.Misc] = []
        self._has_own_display = "TTT_OWN_DISPLAY" in os.environ
        self._connection = None
        if RELAY_VARIABLE in os.environ and tk.TclVersion < 9:  # forks of 9 would share its epoll
            with suppress(tk.TclError):
                self._connection = Connection(os.environ[RELAY_VARIABLE])
        self.can_fork = self._connection is not None

    def paused(self) -> AbstractContextManager[None]:
        return self._connection.paused() if self._connection else super().paused()

    def install(self, agent: Agent) -> None:
        self._agent = agent
        self._waits = Waits(agent, self._roots)
        replace(tk.Tk, "__init__", self._open_window)
        replace(tk.Toplevel, "__init__", self._open_window)

    def board(self) -> tuple[Appearance, ...]:
        if areas := self._agent.areas:
            canvas = tk_board.find_surface(self._shown())
            return tuple(tk_board.appearance_of_area(canvas, area) for area in areas if canvas)
        if not self._grid or not all(map(is_shown, self._grid)):
            self._grid = tk_board.find_grid(self._shown())
        return tuple(map(tk_board.appearance_of_widget, self._grid))

    def clickables(self) -> list[Clickable]:
        board = {each for cell in self._grid for each in (cell, *tk_board.widgets_under(cell))}
        found: list[Clickable] = []
        for widget in self._within_reach():
            if isinstance(widget, tk.Menu):
                found += tk_controls.entries_of(widget)
            elif is_shown(widget) and widget not in board:
                tk_controls.fill_in_name(widget)
                found += tk_controls.clickables_of(widget)
        return found

    def words(self) -> Iterable[str]:
        for widget in filter(is_shown, (*self._roots, *self._widgets())):
            if isinstance(widget, tk.Canvas):
                yield from (each.words for each in tk_controls.words_on(widget))
            elif isinstance(widget, tk.Wm):
                yield widget.wm_title()
            elif widget not in self._grid and not isinstance(widget, tk.Entry):
                yield tk_board.option_of(widget, "text")

    def surface(self) -> Point | None:
        canvas = tk_board.find_surface(self._shown())
        return (canvas.winfo_width(), canvas.winfo_height()) if canvas else None

    def drawing(self) -> bytes:
        shown = self._shown()
        drawn: list[object] = [tk_board.option_of(widget, "text") for widget in shown]
        if canvas := tk_board.find_surface(shown):
            drawn = [
                (canvas.coords(item), sorted(tk_board.features_of_items(canvas, [item])))
                for item in canvas.find_all()
            ]
        return repr(drawn).encode()

    def click_point(self, point: Point) -> Iterable[Step]:
        canvas = tk_board.find_surface(self._shown())
        return tk_controls.click(canvas, point) if canvas in self._within_reach() and canvas else []

    def click_cell(self, cell: int) -> Iterable[Step]:
        if self._agent.areas:
            return self.click_point(self._agent.areas[cell].middle) or [self._waits.update]
        widget = self._grid[cell]
        if widget not in self._within_reach():
            return [self._waits.update]
        inside = filter(is_shown, tk_board.widgets_under(widget))
        return tk_controls.click([widget, *inside][-1])

    def pass_time(self, limit: float) -> list[Step]:
        return self._waits.pass_time(limit)

    def is_idle(self) -> bool:
        return self._waits.is_idle()

    def picture(self) -> bytes:
        windows = [each for each in (*self._roots, *self._shown()) if isinstance(each, tk.Wm)]
        windows = list(filter(is_shown, windows))
        if not windows or not self._has_own_display:
            return b""
        from PIL import ImageGrab  # slow to import, and few runs make pictures

        for each in windows:
            tk.Misc.tkraise(each)
            each.winfo_pointerxy()  # waits for the display, which then asks for painting
        window = self._grid[0].winfo_toplevel() if self._grid else windows[-1]
        self._waits.update()
        window.winfo_pointerxy()
        left, top = window.winfo_rootx(), window.winfo_rooty()
        box = (left, top, left + window.winfo_width(), top + window.winfo_height())
        picture = io.BytesIO()
        ImageGrab.grab(box, xdisplay=os.environ["DISPLAY"]).save(picture, "PNG")
        return picture.getvalue()

    def _widgets(self) -> list[tk.Misc]:
        return [each for root in self._roots for each in tk_board.widgets_under(root)]

    def _shown(self) -> list[tk.Misc]:
        return list(filter(is_shown, self._widgets()))

    def _within_reach(self) -> list[tk.Misc]:
        """A modal window keeps the mouse to itself."""
        for root in filter(exists, self._roots):
            if modal := root.grab_current():  # type: ignore[no-untyped-call]
                return list(tk_board.widgets_under(modal))
        return list(filter(exists, self._widgets()))

    def _open_window(
        self, real: Callable[..., None], window: Any, *args: Any, **kwargs: Any
    ) -> None:
        real(window, *args, **kwargs)
        if isinstance(window, tk.Tk):
            self._roots.append(window)
        if not self._has_own_display:
            window.attributes("-alpha", 0)
        elif isinstance(window, tk.Tk):
            # The display's own pointer starts in the middle, where it would hover over the board.
            window.tk.eval("event generate {} <Motion> -warp 1 -x 9999 -y 9999")
