"""The program has pygame's real mixer, but each sound is over as soon as it is played."""

import os
import sys
from typing import Any

import pygame
from pygame import mixer

from ttt._subjects.runtimes.python.chance.patching import replace
from ttt._subjects.runtimes.python.window_host.pygame_window import replace_class

_RealChannel = mixer.Channel


class Sound(mixer.Sound):
    def play(self, *args: Any, **kwargs: Any) -> Any:
        return _then_silence(super().play, *args, **kwargs)


class Channel:
    """pygame's own class cannot be extended."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._real = _RealChannel(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def play(self, *args: Any, **kwargs: Any) -> None:
        _then_silence(self._real.play, *args, **kwargs)


def _then_silence(play: Any, /, *args: Any, **kwargs: Any) -> Any:
    channel = play(*args, **kwargs)
    mixer.stop()
    mixer.music.stop()
    return channel


def install() -> None:
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    if sys.platform == "linux":
        # SDL's thread for sound falls asleep for good, so that it never holds a lock at a fork.
        _never_read, pipe = os.pipe()
        os.environ.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=f"/dev/fd/{pipe}")
        os.environ["SDL_DISKAUDIODELAY"] = str(2**31 - 1)
    replace_class(mixer.Sound, Sound)
    replace_class(mixer.Channel, Channel)
    for holder in (pygame, mixer):
        replace(holder, "quit", lambda _: None)  # it would wait for that thread
    replace(mixer, "find_channel", lambda *_, **__: Channel(0))
    replace(mixer.music, "play", _then_silence)
