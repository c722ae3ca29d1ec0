"""What there is to click in a tkinter program, and how to click it."""

import tkinter as tk
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from tkinter import ttk
from typing import Any

from ttt._subjects.runtimes.pointer_messages import Point
from ttt._subjects.runtimes.python.window_host.tk_board import option_of, options_of_item
from ttt._subjects.runtimes.python.window_host.toolkit import Clickable, Step

_BUTTONS = (tk.Button, tk.Checkbutton, tk.Radiobutton, ttk.Button, ttk.Checkbutton, ttk.Radiobutton)
_MOST_STEPS_OF_A_SLIDER = 10


def click(widget: tk.Misc, point: Point | None = None) -> list[Step]:
    """The events of a real click, in the middle of the widget unless a point is given."""
    x, y = map(int, point or (widget.winfo_width() / 2, widget.winfo_height() / 2))

    def send(*events: str) -> None:
        with suppress(tk.TclError):  # an earlier event may have destroyed the widget
            root_x, root_y = widget.winfo_rootx() + x, widget.winfo_rooty() + y
            for event in events:
                widget.event_generate(event, x=x, y=y, rootx=root_x, rooty=root_y)

    return [
        partial(send, "<Enter>", "<Motion>"),
        partial(send, "<ButtonPress-1>"),
        partial(send, "<ButtonRelease-1>", "<Leave>"),
    ]


def clickables_of(widget: Any) -> Iterator[Clickable]:
    if option_of(widget, "state") == "disabled":
        return
    words = option_of(widget, "text") or option_of(widget, "label") or widget.winfo_name()
    now = _variable(widget, option_of(widget, "variable"))
    state = f"{now} {option_of(widget, 'relief')} {option_of(widget, 'background')}"
    if isinstance(widget, ttk.Combobox):
        for index, value in enumerate(widget.tk.splitlist(widget.cget("values"))):
            steps = [partial(_pick, widget, index)]
            yield Clickable(str(value), steps, widget.get(), widget.get() == str(value))
    elif isinstance(widget, tk.Scale | ttk.Scale):
        low, high = sorted(round(float(option_of(widget, end))) for end in ("from", "to"))
        for value in [*range(low, high, (high - low) // _MOST_STEPS_OF_A_SLIDER + 1), high]:
            yield Clickable(f"{words} {value}", [partial(widget.set, value)], str(widget.get()))
    elif isinstance(widget, tk.Canvas):
        yield from words_on(widget)
    elif isinstance(widget, _BUTTONS) or (option_of(widget, "text") and _takes_clicks(widget)):
        when_chosen = option_of(widget, "value") or option_of(widget, "onvalue") or None
        yield Clickable(words, click(widget), state, now == when_chosen)


def entries_of(menu: tk.Menu) -> Iterator[Clickable]:
    last = menu.index("end")
    for index in range(0 if last is None else last + 1):
        kind = menu.type(index)
        if kind not in ("command", "radiobutton", "checkbutton"):
            continue
        words = str(menu.entrycget(index, "label"))
        # The menu of an OptionMenu shows its choice on the button that it hangs from.
        now, when_chosen = option_of(menu.master, "text"), words
        if kind != "command":
            now = _variable(menu, menu.entrycget(index, "variable"))
            when_chosen = menu.entrycget(index, "value" if kind == "radiobutton" else "onvalue")
        yield Clickable(words, [partial(menu.invoke, index)], now, now == str(when_chosen))


def fill_in_name(widget: tk.Misc) -> None:
    """A form may not go on until the person has a name."""
    if isinstance(widget, tk.Entry) and not isinstance(widget, ttk.Combobox) and not widget.get():
        widget.insert(0, "ttt")


def _pick(box: ttk.Combobox, index: int) -> None:
    box.current(index)
    box.event_generate("<<ComboboxSelected>>")


def _takes_clicks(widget: tk.Misc) -> bool:
    return any("Button" in sequence for sequence in tk.Misc.bind(widget))


def _variable(widget: tk.Misc, name: object) -> str:
    try:
        return str(widget.getvar(str(name)))
    except tk.TclError:
        return ""


def words_on(canvas: Any) -> Iterator[Clickable]:
    for item in canvas.find_all():
        options = options_of_item(canvas, item)
        if options.get("text", "").strip() and options["state"] != "hidden":
            left, top, right, bottom = canvas.bbox(item)
            point = (left + right) / 2 - canvas.canvasx(0), (top + bottom) / 2 - canvas.canvasy(0)
            yield Clickable(options["text"], click(canvas, point))
