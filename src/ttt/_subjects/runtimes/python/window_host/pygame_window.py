"""The window of a pygame program, which exists only in memory, and the words that are on it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

import pygame

from ttt._subjects.runtimes.pointer_messages import PIXEL_BLOCKS, Appearance, Area

_words_on: WeakKeyDictionary[pygame.Surface, str] = WeakKeyDictionary()
_SIXTEEN_LEVELS = bytes(value // 16 for value in range(256))


class Font(pygame.font.Font):
    def render(self, text: Any, *args: Any, **kwargs: Any) -> pygame.Surface:
        picture = super().render(text, *args, **kwargs)
        _words_on[picture] = str(text or "")
        return picture


class Window(pygame.Surface):
    def before_covering(self, place: pygame.Rect, words: str) -> None:
        """Is told of each thing that is about to be put on it. The driver replaces it.

        pygame's copies of a window are of this class too, and they tell nobody.
        """

    def blit(self, source: Any, dest: Any = (0, 0), *args: Any, **kwargs: Any) -> pygame.Rect:
        try:
            corner = pygame.Rect(dest, (0, 0)).topleft
        except TypeError:
            corner = pygame.Rect(dest).topleft
        self.before_covering(source.get_rect(topleft=corner), _words_on.get(source, ""))
        return super().blit(source, dest, *args, **kwargs)

    def fill(self, color: Any, rect: Any = None, *args: Any, **kwargs: Any) -> pygame.Rect:
        self.before_covering(pygame.Rect(rect or self.get_rect()), "")
        return super().fill(color, rect, *args, **kwargs)


def replace_class(real: Any, ours: type) -> None:
    """Wherever pygame offers it: pygame-ce has `pygame.Font` beside `pygame.font.Font`."""
    for module in (pygame, pygame.font, pygame.sysfont, pygame.mixer, pygame.time):
        vars(module).update({name: ours for name, value in vars(module).items() if value is real})


def blocks_of(surface: pygame.Surface, across: int) -> bytes:
    """The average colour of each block."""
    small = pygame.transform.smoothscale(surface, (across, across))
    return pygame.image.tostring(small, "RGB").translate(_SIXTEEN_LEVELS)


def board_of(surface: pygame.Surface, areas: Iterable[Area]) -> tuple[Appearance, ...]:
    places = [pygame.Rect(area.left, area.top, area.width, area.height) for area in areas]
    if not all(map(surface.get_rect().contains, places)):
        return ()
    return tuple(
        _appearance(blocks_of(surface.subsurface(place), PIXEL_BLOCKS)) for place in places
    )


@lru_cache(maxsize=256)
def _appearance(blocks: bytes) -> Appearance:
    starts = range(0, len(blocks), 3)
    return frozenset(f"pixel:{start // 3}:{blocks[start : start + 3].hex()}" for start in starts)
