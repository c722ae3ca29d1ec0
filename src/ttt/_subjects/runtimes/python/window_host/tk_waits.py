"""Stands in wherever a tkinter program would wait: its loops, its timers and its dialogs."""

import itertools
import sys
import tkinter as tk
import turtle
from collections.abc import Callable
from functools import partial
from tkinter import messagebox, simpledialog
from typing import Any

from ttt._subjects.runtimes.python.chance import origins
from ttt._subjects.runtimes.python.chance.patching import replace
from ttt._subjects.runtimes.python.window_host.agent import Agent
from ttt._subjects.runtimes.python.window_host.clock import FRAME_SECONDS, clock
from ttt._subjects.runtimes.python.window_host.dialogs import likely_answers
from ttt._subjects.runtimes.python.window_host.tk_board import exists
from ttt._subjects.runtimes.python.window_host.toolkit import Step

_ANSWERS = {
    "yesno": ["yes", "no"],
    "yesnocancel": ["yes", "no"],
    "okcancel": ["ok", "cancel"],
    "retrycancel": ["retry", "cancel"],
    "abortretryignore": ["retry", "ignore"],
}
_SHORTEST_DELAY = 0.02  # seconds; an animation gets fewer frames than it asks for
_UPDATES_OF_A_LOOP = 500  # after so many in a row, it is taken to be waiting for the person
_real_update = tk.Misc.update


class Waits:
    def __init__(self, agent: Agent, roots: list[tk.Tk]) -> None:
        """It takes over the waits at once. `roots` grows as the program opens its windows."""
        self._agent = agent
        self._roots = roots
        self._timers: dict[str, tuple[float, Step]] = {}
        self._timer_numbers = itertools.count()
        self._quits = 0
        self._updates = 0  # since the innermost step began
        self._is_in_its_own_loop = False
        replace(tk.Tk, "report_callback_exception", lambda *told: agent.note_error(told[3]))
        replace(tk.Misc, "after", self._after)
        replace(tk.Misc, "after_cancel", self._after_cancel)
        replace(tk.Misc, "mainloop", self._mainloop)
        for holder in (tk, turtle.TurtleScreen):  # these go straight to Tcl
            replace(holder, "mainloop", lambda *_, **__: self._roots[-1].mainloop())
        replace(tk.Misc, "quit", self._quit)
        replace(tk.Misc, "wait_window", self._wait_window)
        for name in ("wait_variable", "waitvar"):
            replace(tk.Misc, name, self._wait_variable)
        replace(tk.Misc, "wait_visibility", lambda _, widget, *__, **___: _real_update(widget))
        replace(tk.Misc, "update", self._update)
        replace(messagebox.Message, "show", self._message_box)
        for name, convert in (("askstring", str), ("askinteger", int), ("askfloat", float)):
            replace(simpledialog, name, partial(self._question, convert))

    def pass_time(self, limit: float) -> list[Step]:
        due = {name: timer for name, timer in dict(self._timers).items() if timer[0] <= limit}
        if not due and self._is_in_its_own_loop and clock.skipped < limit:
            clock.skip_to(min(clock.skipped + FRAME_SECONDS, limit))
            return [self.update]
        if not due:
            clock.skip_to(limit)
            return []
        name = min(due, key=lambda name: due[name][0])
        moment, callback = self._timers.pop(name)
        clock.skip_to(moment)
        return [callback]

    def is_idle(self) -> bool:
        return not self._timers and not self._is_in_its_own_loop

    def update(self) -> None:
        for root in filter(exists, self._roots):
            _real_update(root)

    def _wait_until(self, is_done: Callable[[], bool]) -> None:
        while not is_done():
            self.update()
            self._take_step(is_in_its_own_loop=False)

    def _take_step(self, is_in_its_own_loop: bool) -> None:
        self._is_in_its_own_loop = is_in_its_own_loop
        updates, self._updates = self._updates, 0
        try:
            self._agent.take_step()
        finally:
            self._updates = updates

    def _update(self, real: Callable[..., None], widget: tk.Misc) -> None:
        """A program may have a loop around `update()` in the place of `mainloop()`."""
        self._agent.observe()
        real(widget)
        caller = origins.own_caller()
        if caller and "update" in caller.f_code.co_names:  # and not just a turtle on its way
            self._updates += 1
            if self._updates > _UPDATES_OF_A_LOOP:
                self._take_step(is_in_its_own_loop=True)

    def _mainloop(self, real: Callable[..., None], widget: tk.Misc, n: int = 0) -> None:
        """The real loop is entered too, because threads may use tkinter only while it runs."""
        quits = self._quits

        def loop() -> None:
            try:
                self._wait_until(lambda: self._quits > quits or not any(map(exists, self._roots)))
            finally:
                widget.tk.quit()

        widget.tk.createtimerhandler(0, loop)
        real(widget)

    def _quit(self, *_: object) -> None:
        self._quits += 1

    def _wait_window(self, _real: object, widget: tk.Misc, window: tk.Misc | None = None) -> None:
        self._wait_until(lambda: not exists(window or widget))

    def _wait_variable(self, _real: object, widget: tk.Misc, name: object = "PY_VAR") -> None:
        writes: list[object] = []
        note = widget.register(lambda *told: writes.append(told))
        widget.tk.call("trace", "add", "variable", f"::{name}", "write", note)
        self._wait_until(lambda: bool(writes))

    def _after(
        self, real: Any, widget: tk.Misc, /, ms: Any, func: Any = None, *args: Any, **kwargs: Any
    ) -> Any:
        if ms == "idle" or (kwargs and sys.version_info < (3, 14)):  # which refuses keywords
            return real(widget, ms, func, *args, **kwargs)
        if func is None:
            self._agent.observe()
            clock.skip_to(clock.skipped + float(ms) / 1000)
            return None

        def callback() -> None:
            try:
                if exists(widget):
                    func(*args, **kwargs)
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
        self._agent.note_words(str(options.get("title") or ""))
        answers = _ANSWERS.get(options.get("type", ""), ["ok"])
        return self._agent.ask(options.get("message", ""), answers)

    def _question(self, convert: type, _real: object, title: str, prompt: str, **_: Any) -> Any:
        answers = likely_answers(prompt)
        if convert is not str:
            answers = [answer for answer in answers if answer.isdigit()] or ["3"]
        return convert(self._agent.ask(prompt, answers))
