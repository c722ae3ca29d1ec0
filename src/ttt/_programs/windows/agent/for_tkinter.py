"""Plays a tkinter program. Its widgets are real; its timers, loops and dialogs are the agent's."""

import io
import itertools
import os
import tkinter as tk
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from tkinter import messagebox, simpledialog
from typing import Any

from ttt._programs.pointing.messages import Look, Point
from ttt._programs.windows.agent import tk_board, tk_controls
from ttt._programs.windows.agent.clock import clock
from ttt._programs.windows.agent.dialogs import likely_answers
from ttt._programs.windows.agent.toolkit import Clickable, Step, Toolkit, Watching
from ttt._running.watching.patching import announce, replace

_ANSWERS = {
    "yesno": ["yes", "no"],
    "yesnocancel": ["yes", "no"],
    "okcancel": ["ok", "cancel"],
    "retrycancel": ["retry", "cancel"],
}
_SHORTEST_DELAY = 0.02  # seconds; an animation gets fewer frames than it asks for
_real_update = tk.Misc.update


class Driver(Toolkit):
    def __init__(self) -> None:
        self._roots: list[tk.Tk] = []
        self._timers: dict[str, tuple[float, Step]] = {}
        self._timer_numbers = itertools.count()
        self._quits = 0
        self._grid: list[tk.Misc] = []
        self._has_own_display = "TTT_OWN_DISPLAY" in os.environ

    def install(self, agent: Watching) -> None:
        self._agent = agent
        replace(tk.Tk, "__init__", self._open_window)
        replace(tk.Toplevel, "__init__", self._open_window)
        replace(tk.Tk, "report_callback_exception", lambda *told: agent.note_error(told[3]))
        replace(tk.Misc, "after", self._after)
        replace(tk.Misc, "after_cancel", self._after_cancel)
        replace(tk.Misc, "mainloop", self._mainloop)
        replace(tk, "mainloop", lambda *_: self._roots[-1].mainloop())
        replace(tk.Misc, "quit", self._quit)
        replace(tk.Misc, "wait_window", self._wait_window)
        replace(tk.Misc, "wait_variable", self._wait_variable)
        replace(tk.Misc, "wait_visibility", lambda _, widget, *__: _real_update(widget))
        announce(tk.Misc, "update", lambda _: agent.glimpse())
        replace(messagebox.Message, "show", self._message_box)
        for name, convert in (("askstring", str), ("askinteger", int)):
            replace(simpledialog, name, partial(self._question, convert))

    def looks(self) -> tuple[Look, ...]:
        if self._agent.areas:
            canvas = tk_board.find_surface(self._shown())
            areas = self._agent.areas
            return tuple(tk_board.look_of_area(canvas, area) for area in areas) if canvas else ()
        if not self._grid or not all(map(_is_shown, self._grid)):
            self._grid = tk_board.find_grid(self._shown())
        return tuple(map(tk_board.look_of_widget, self._grid))

    def clickables(self) -> list[Clickable]:
        board = {each for cell in self._grid for each in (cell, *tk_board.widgets_under(cell))}
        found: list[Clickable] = []
        for widget in self._within_reach():
            if isinstance(widget, tk.Menu):
                found += tk_controls.entries_of(widget)
            elif _is_shown(widget) and widget not in board:
                tk_controls.fill_in_name(widget)
                found += tk_controls.clickables_of(widget)
        return found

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
            return self.click_point(self._agent.areas[cell].middle) or [self._update]
        widget = self._grid[cell]
        if widget not in self._within_reach():
            return [self._update]
        inside = filter(_is_shown, tk_board.widgets_under(widget))
        return tk_controls.click([widget, *inside][-1])

    def pass_time(self, limit: float) -> list[Step]:
        due = {name: timer for name, timer in dict(self._timers).items() if timer[0] <= limit}
        if not due:
            clock.skip_to(limit)
            return []
        name = min(due, key=lambda name: due[name][0])
        moment, callback = self._timers.pop(name)
        clock.skip_to(moment)
        return [callback]

    def is_idle(self) -> bool:
        return not self._timers

    def picture(self) -> bytes:
        windows = [each for each in (*self._roots, *self._shown()) if isinstance(each, tk.Wm)]
        windows = list(filter(_is_shown, windows))
        if not windows or not self._has_own_display:
            return b""
        from PIL import ImageGrab  # slow to import, and few runs make pictures

        for each in windows:
            tk.Misc.tkraise(each)
            each.winfo_pointerxy()  # waits for the display, which then asks for painting
        window = self._grid[0].winfo_toplevel() if self._grid else windows[-1]
        self._update()
        window.winfo_pointerxy()
        left, top = window.winfo_rootx(), window.winfo_rooty()
        box = (left, top, left + window.winfo_width(), top + window.winfo_height())
        picture = io.BytesIO()
        ImageGrab.grab(box, xdisplay=os.environ["DISPLAY"]).save(picture, "PNG")
        return picture.getvalue()

    def _widgets(self) -> list[tk.Misc]:
        return [each for root in self._roots for each in tk_board.widgets_under(root)]

    def _shown(self) -> list[tk.Misc]:
        return list(filter(_is_shown, self._widgets()))

    def _within_reach(self) -> list[tk.Misc]:
        """A modal window keeps the mouse to itself."""
        for root in filter(_exists, self._roots):
            if modal := root.grab_current():  # type: ignore[no-untyped-call]
                return list(tk_board.widgets_under(modal))
        return list(filter(_exists, self._widgets()))

    def _open_window(
        self, real: Callable[..., None], window: Any, *args: Any, **kwargs: Any
    ) -> None:
        real(window, *args, **kwargs)
        if isinstance(window, tk.Tk):
            self._roots.append(window)
        if not self._has_own_display:
            window.attributes("-alpha", 0)

    def _update(self) -> None:
        for root in filter(_exists, self._roots):
            _real_update(root)

    def _wait_until(self, is_done: Callable[[], bool]) -> None:
        while not is_done():
            self._update()
            self._agent.take_step()

    def _mainloop(self, real: Callable[..., None], widget: tk.Misc, *_: object) -> None:
        """The real loop is entered too, because threads may use tkinter only while it runs."""
        quits = self._quits

        def loop() -> None:
            try:
                self._wait_until(lambda: self._quits > quits or not any(map(_exists, self._roots)))
            finally:
                widget.tk.quit()

        widget.tk.createtimerhandler(0, loop)
        real(widget)

    def _quit(self, *_: object) -> None:
        self._quits += 1

    def _wait_window(self, _real: object, widget: tk.Misc, window: tk.Misc | None = None) -> None:
        self._wait_until(lambda: not _exists(window or widget))

    def _wait_variable(self, _real: object, _widget: object, name: tk.Variable) -> None:
        writes: list[object] = []
        name.trace_add("write", lambda *told: writes.append(told))
        self._wait_until(lambda: bool(writes))

    def _after(self, real: Any, widget: tk.Misc, ms: Any, func: Any = None, *args: Any) -> Any:
        if ms == "idle":
            return real(widget, ms, func, *args)
        if func is None:
            self._agent.glimpse()
            clock.skip_to(clock.skipped + ms / 1000)
            return None

        def callback() -> None:
            try:
                if _exists(widget):
                    func(*args)
            except Exception as error:
                self._agent.note_error(error)

        name = f"ttt#{next(self._timer_numbers)}"
        self._timers[name] = (clock.skipped + max(float(ms) / 1000, _SHORTEST_DELAY), callback)
        return name

    def _after_cancel(self, real: Any, widget: tk.Misc, id: str) -> None:
        if not self._timers.pop(id, None):
            real(widget, id)

    def _message_box(self, _real: object, box: Any, **options: Any) -> str:
        options = box.options | options
        return self._agent.ask(options.get("message", ""), _ANSWERS.get(options["type"], ["ok"]))

    def _question(self, convert: type, _real: object, title: str, prompt: str, **_: Any) -> Any:
        answers = likely_answers(prompt)
        if convert is int:
            answers = [answer for answer in answers if answer.isdigit()] or ["3"]
        return convert(self._agent.ask(prompt, answers))


def _exists(widget: tk.Misc) -> bool:
    with suppress(tk.TclError):
        return bool(widget.winfo_exists())
    return False


def _is_shown(widget: tk.Misc) -> bool:
    return _exists(widget) and bool(widget.winfo_viewable())
