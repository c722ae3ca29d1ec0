"""Stands in for `pygame.time`."""

from typing import Any

import pygame

from ttt._subjects.runtimes.python.window_host.clock import FRAME_SECONDS, clock
from ttt._subjects.runtimes.python.window_host.pygame_window import replace_class

# By the type of event: the event, when it is due, its period, and its loops (0: for ever).
_timers: dict[int, tuple[pygame.event.Event, float, float, int]] = {}


class FrameClock:
    def __init__(self) -> None:
        self._last_tick = clock.skipped
        self._milliseconds = 0

    def tick(self, framerate: float = 0) -> int:
        self._milliseconds = max(round(1000 * (clock.skipped - self._last_tick)), 1)
        self._last_tick = clock.skipped
        return self._milliseconds

    def get_time(self) -> int:
        return self._milliseconds

    def get_fps(self) -> float:
        return 1 / FRAME_SECONDS

    tick_busy_loop = tick
    get_rawtime = get_time


def _set_timer(event: Any, millis: float, loops: int = 0) -> None:
    if isinstance(event, int):
        event = pygame.event.Event(event)
    _timers.pop(event.type, None)
    if millis > 0:
        period = float(millis) / 1000
        _timers[event.type] = (event, clock.skipped + period, period, loops)


def post_timers_due() -> None:
    for event, moment, period, loops in list(_timers.values()):
        if moment <= clock.skipped:
            pygame.event.post(event)
            _set_timer(event, 0 if loops == 1 else 1000 * period, max(loops - 1, 0))


def _wait(milliseconds: float) -> int:
    clock.skip_to(clock.skipped + float(milliseconds) / 1000)
    return int(milliseconds)


def install() -> None:
    replace_class(pygame.time.Clock, FrameClock)
    vars(pygame.time).update(
        get_ticks=clock.milliseconds,
        wait=_wait,
        delay=_wait,
        set_timer=_set_timer,
    )
