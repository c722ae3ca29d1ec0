"""Finds the board among a tkinter program's widgets, and says how its places look."""

import tkinter as tk
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from ttt._subjects.runtimes.pointer_messages import Appearance, Area

_WIDGET_OPTIONS = ("text", "image", "background", "style")
_ITEM_OPTIONS = ("text", "image", "fill", "outline")
_SMALLEST_SURFACE = 90  # pixels across


class _Placed(NamedTuple):
    y: int
    x: int
    width: int
    height: int
    name: str


def widgets_under(widget: tk.Misc) -> Iterator[tk.Misc]:
    for child in list(widget.children.values()):
        yield child
        yield from widgets_under(child)


def exists(widget: tk.Misc) -> bool:
    try:
        return bool(widget.winfo_exists())
    except tk.TclError:  # the whole application has been destroyed
        return False


def is_shown(widget: tk.Misc) -> bool:
    return exists(widget) and bool(widget.winfo_viewable())


def option_of(widget: tk.Misc, name: str) -> str:
    try:
        return str(widget.tk.call(str(widget), "cget", f"-{name}"))
    except tk.TclError:  # this kind of widget has no such option
        return ""


def size_of(widget: tk.Misc) -> int:
    return widget.winfo_width() * widget.winfo_height()


def find_surface(shown: Sequence[tk.Misc]) -> tk.Canvas | None:
    canvases = [widget for widget in shown if isinstance(widget, tk.Canvas)]
    roomy = [c for c in canvases if min(c.winfo_width(), c.winfo_height()) >= _SMALLEST_SURFACE]
    return max(roomy, key=size_of, default=None)


def find_grid(shown: Sequence[tk.Misc]) -> list[tk.Misc]:
    """The largest grid of nine like widgets that are siblings or cousins, row by row."""
    families: dict[object, list[tk.Misc]] = defaultdict(list)
    for widget in shown:
        assert widget.master
        families[type(widget), widget.master, "siblings"].append(widget)
        families[type(widget), widget.master.master, "cousins"].append(widget)
    grids = [grid for family in families.values() if len(family) >= 9 for grid in _grids(family)]

    def likeliness(grid: list[tk.Misc]) -> tuple[int, int]:
        """A row of buttons just below the board makes a second grid, with more words in it."""
        return -sum(len(option_of(cell, "text").strip()) > 1 for cell in grid), size_of(grid[4])

    return max(grids, key=likeliness, default=[])


def _grids(family: list[tk.Misc]) -> Iterator[list[tk.Misc]]:
    rows: list[list[_Placed]] = []
    for placed in sorted(map(_placed, family)):
        if rows and placed.y - rows[-1][0].y < placed.height / 3:
            rows[-1].append(placed)
        else:
            rows.append([placed])
    rows = [sorted(row, key=lambda placed: placed.x) for row in rows]
    triples = [row[start : start + 3] for row in rows for start in range(len(row) - 2)]
    for top in triples:
        column = [t for t in triples if t[0].y >= top[0].y and all(map(_is_in_line, top, t))]
        if len(column) >= 3:
            yield [family[0].nametowidget(cell.name) for row in column[:3] for cell in row]


def _placed(widget: tk.Misc) -> _Placed:
    width, height = widget.winfo_width(), widget.winfo_height()
    x, y = widget.winfo_rootx() + width // 2, widget.winfo_rooty() + height // 2
    return _Placed(y, x, width, height, str(widget))


def _is_in_line(upper: _Placed, lower: _Placed) -> bool:
    return abs(upper.x - lower.x) < upper.width / 3


def appearance_of_widget(cell: tk.Misc) -> Appearance:
    features = set()
    for widget in (cell, *filter(tk.Misc.winfo_ismapped, widgets_under(cell))):
        features |= _features(widget, {name: option_of(widget, name) for name in _WIDGET_OPTIONS})
        if isinstance(widget, tk.Canvas):
            features |= features_of_items(widget, widget.find_all())
    return frozenset(features)


def appearance_of_area(canvas: Any, area: Area) -> Appearance:
    """Whatever is drawn there, and is not much larger than the place."""
    left, top = canvas.canvasx(area.left), canvas.canvasy(area.top)

    def fits(item: int) -> bool:
        if not (box := canvas.bbox(item)):  # it shows nothing, as a turtle's blank background
            return False
        x1, y1, x2, y2 = box
        return bool(x2 - x1 < 1.7 * area.width and y2 - y1 < 2 * area.height)

    there = canvas.find_overlapping(left, top, left + area.width, top + area.height)
    return frozenset(features_of_items(canvas, list(filter(fits, there))))


def features_of_items(canvas: tk.Canvas, items: Sequence[int]) -> set[str]:
    features = set()
    for item in items:
        options = options_of_item(canvas, item)
        if options["state"] != "hidden":
            features.add(f"item:{canvas.type(item)}")
            features |= _features(canvas, {name: options.get(name, "") for name in _ITEM_OPTIONS})
    return features


def options_of_item(canvas: tk.Canvas, item: int) -> dict[str, str]:
    described: Any = tk.Canvas.itemconfigure(canvas, item)
    return {name: str(description[-1]) for name, description in described.items()}


def _features(widget: tk.Misc, options: dict[str, str]) -> set[str]:
    if options["image"]:
        options["image"] = _digest_of_image(widget.tk, options["image"].strip("(',)"))
    return {f"{name}:{value.strip()}" for name, value in options.items() if value.strip()}


@cache
def _digest_of_image(interpreter: Any, name: str) -> str:
    """An image's name says nothing, since a program may load the same file again for each move."""
    try:
        return str(zlib.crc32(repr(interpreter.eval(f"{{{name}}} data")).encode()))
    except tk.TclError:  # it has been deleted, and shows as nothing
        return ""
