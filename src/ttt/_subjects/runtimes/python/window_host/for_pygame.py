"""Plays a pygame program. Each time that it asks for events, the agent takes a step."""

import io
import os
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import pygame

from ttt._subjects.runtimes.pointer_messages import SURFACE_BLOCKS, Appearance, Point
from ttt._subjects.runtimes.python.chance.floats import FloatRoll
from ttt._subjects.runtimes.python.chance.patching import announce, replace
from ttt._subjects.runtimes.python.window_host import pygame_time
from ttt._subjects.runtimes.python.window_host.agent import Agent
from ttt._subjects.runtimes.python.window_host.clock import FRAME_SECONDS, clock
from ttt._subjects.runtimes.python.window_host.messages import KEYS_VARIABLE
from ttt._subjects.runtimes.python.window_host.pygame_window import (
    Font,
    Window,
    blocks_of,
    board_of,
    replace_class,
)
from ttt._subjects.runtimes.python.window_host.toolkit import Clickable, Step, Toolkit

_OUTSIDE = (-1, -1)
# Keys that words on the screen name, as in "Press H for hard" or "1 - Easy".
_KEYS = re.compile(r"(?i:\b(space|enter|return|any key))|\b(\w)\b(?=\W*\s\w|$)")


class Driver(Toolkit):
    can_fork = True

    def __init__(self) -> None:
        self._window: Window | None = None
        self._shown = pygame.Surface((1, 1))  # the window as it was last put on the screen
        self._shown_pixels = bytearray()  # which can be compared with a window without a copy
        self._boards: dict[object, tuple[Appearance, ...]] = {}  # of `_shown`, by the areas
        self._is_about_to_be_covered = False
        self._covers: set[object] = set()  # what this frame has put on the window
        self._earlier_covers: set[object] = set()
        self._words: dict[tuple[int, int], str] = {}  # by their middle
        self._mouse = _OUTSIDE
        self._is_pressed = False
        self._reads_events = False

    def install(self, agent: Agent) -> None:
        self._agent = agent
        pygame_time.install()
        replace_class(pygame.font.Font, Font)
        # pygame takes a float for a pixel only if it is a real one. This use rules out a proof.
        FloatRoll.__index__ = lambda roll: int(float(roll))  # type: ignore[attr-defined]
        replace(pygame.display, "set_mode", self._open_window)
        replace(pygame.display, "get_surface", lambda _: self._window)
        replace(pygame.display, "flip", self._show)
        replace(pygame.display, "update", self._show)
        announce(pygame.draw, "rect", self._before_rectangle)
        replace(pygame.mouse, "get_pos", lambda *_, **__: self._mouse)
        replace(pygame.mouse, "get_pressed", lambda *_, **__: (self._is_pressed, False, False))
        replace(pygame.mouse, "set_cursor", lambda *_, **__: None)
        announce(pygame.event, "get", self._before_events)
        announce(pygame.event, "poll", self._before_events)
        announce(pygame.event, "pump", self._before_pump)
        replace(pygame.event, "wait", self._wait_for_event)

    def board(self) -> tuple[Appearance, ...]:
        areas = self._agent.areas
        if self._is_about_to_be_covered and self._window:
            return board_of(self._window, areas)
        if areas not in self._boards:
            self._boards[areas] = board_of(self._shown, areas)
        return self._boards[areas]

    def clickables(self) -> list[Clickable]:
        words_by_place = {place: words for place, words in self._words.items() if words.strip()}
        found = [Clickable(words, self.click_point(at)) for at, words in words_by_place.items()]
        if KEYS_VARIABLE not in os.environ:  # then "Play as X" names no key
            return found
        sentences = [words for words in words_by_place.values() if len(words) > 3]
        keys = {(long or short).lower() for s in sentences for long, short in _KEYS.findall(s)}
        return found + [Clickable(f"key {key}", _press(key)) for key in sorted(keys)]

    def words(self) -> Iterable[str]:
        return pygame.display.get_caption()[:1]

    def surface(self) -> Point | None:
        return self._shown.get_size() if self._window else None

    def drawing(self) -> bytes:
        return blocks_of(self._shown, SURFACE_BLOCKS)

    def click_point(self, point: Point) -> Iterable[Step]:
        place = int(point[0]), int(point[1])
        return [
            partial(self._move_mouse, place),
            partial(self._set_button, True),
            partial(self._set_button, False),
            partial(self._move_mouse, _OUTSIDE),  # so that nothing shows as hovered
        ]

    def click_cell(self, cell: int) -> Iterable[Step]:
        return self.click_point(self._agent.areas[cell].middle)

    def pass_time(self, limit: float) -> list[Step]:
        if clock.skipped >= limit:
            return []
        clock.skip_to(clock.skipped + FRAME_SECONDS)
        return [pygame_time.post_timers_due]

    def picture(self) -> bytes:
        picture = io.BytesIO()
        pygame.image.save(self._shown, picture, "window.png")
        return picture.getvalue() if self._window else b""

    def _open_window(
        self, real: Callable[..., pygame.Surface], size: Any = (0, 0), *_: Any, **__: Any
    ) -> Window:
        self._window = Window(real(size).get_size())
        vars(self._window)["before_covering"] = self._before_covering
        return self._window

    def _show(self, *_: object, **__: object) -> None:
        self._earlier_covers, self._covers = self._covers, set()
        if self._window and self._shown_pixels != self._window.get_buffer():  # type: ignore[comparison-overlap]
            self._shown_pixels = bytearray(self._window.get_buffer().raw)
            self._shown, self._boards = self._window.copy(), {}
            self._agent.observe()

    def _before_rectangle(
        self, surface: Any, color: Any, rect: Any, width: int = 0, *_: Any, **__: Any
    ) -> None:
        if isinstance(surface, Window) and not width:
            surface.before_covering(pygame.Rect(rect), "")

    def _before_covering(self, place: pygame.Rect, words: str) -> None:
        """A banner may be painted over the last move at once, so look just before a new one is."""
        self._words = {at: old for at, old in self._words.items() if not place.collidepoint(at)}
        if words:
            self._words[place.center] = words
            self._agent.note_words(words)
        cover = (len(self._covers), *place, words)
        self._covers.add(cover)
        areas = self._agent.areas
        is_large = len(words) > 2 or (bool(areas) and place.width > 1.5 * areas[0].width)
        if self._agent.is_in_game and is_large and cover not in self._earlier_covers:
            self._is_about_to_be_covered = True
            self._agent.observe()
            self._is_about_to_be_covered = False

    def _before_events(self, *_: object, **__: object) -> None:
        self._reads_events = True
        self._agent.take_step()

    def _before_pump(self) -> None:
        if not self._reads_events:  # it looks only at the mouse's buttons
            self._agent.take_step()

    def _wait_for_event(self, _real: object, timeout: int = 0) -> pygame.event.Event:
        event = pygame.event.poll()
        while event.type == pygame.NOEVENT and not timeout:
            event = pygame.event.poll()
        return event

    def _move_mouse(self, place: tuple[int, int]) -> None:
        self._mouse = place
        _post(pygame.MOUSEMOTION, pos=place, rel=(0, 0), buttons=(0, 0, 0))

    def _set_button(self, is_pressed: bool) -> None:
        self._is_pressed = is_pressed
        kind = pygame.MOUSEBUTTONDOWN if is_pressed else pygame.MOUSEBUTTONUP
        _post(kind, pos=self._mouse, button=1)


def _press(name: str) -> list[Step]:
    letter = {"space": " ", "any key": " ", "enter": "\r", "return": "\r"}.get(name, name)
    about = {"key": ord(letter), "unicode": letter, "mod": 0, "scancode": 0}
    return [partial(_post, kind, **about) for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def _post(kind: int, **about: object) -> None:
    pygame.event.post(pygame.event.Event(kind, about))
