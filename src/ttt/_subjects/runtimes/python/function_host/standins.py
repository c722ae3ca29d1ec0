"""Stand-ins for the screen, the keyboard and waiting, so that a whole game's file can be loaded."""

import ast
import builtins
import getpass
import io
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from ttt._subjects.runtimes.python.chance.clocks import TIME_LIMIT
from ttt._subjects.runtimes.python.chance.origins import is_own, own_caller
from ttt._subjects.runtimes.python.chance.taint import plain
from ttt._subjects.runtimes.python.chance.watcher import watcher
from ttt._subjects.runtimes.python.function_host.source_text import source_of
from ttt._subjects.runtimes.python.function_host.time_limit import THREAD_NAME, Stopped

_WINDOWS = (
    "pygame tkinter turtle customtkinter ttkbootstrap PyQt5 PyQt6 PySide2 PySide6 kivy pyglet"
)
_PACKAGES = {*_WINDOWS.split(), "arcade", "curses", "winsound", "msvcrt", "playsound"}
_CLEARS_SCREEN = re.compile(r"\s*(cls|clear|pause|color|title|mode)\b", re.IGNORECASE)
_KEYBOARD = "input()"
_MOST_USES = 20_000  # past this many, the code is taken for an event loop


class _Usage:
    """What the current statement or call has done with the stand-ins."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.count = 0
        self.used = ""  # the name of one that was called on
        self.read = ""  # the name of one whose made-up value decided something

    def tick(self) -> None:
        self.count += 1
        if self.count > _MOST_USES:
            raise Stopped


usage = _Usage()


def _made_up(value: Any) -> Callable[..., Any]:
    def method(self: "StandIn", *_: Any) -> Any:
        usage.tick()
        usage.read = self._ttt_name
        if self._ttt_name == _KEYBOARD:  # a pause is passed over, but not a question
            raise Stopped
        return value

    return method


class StandIn:
    """Takes any attribute, call or arithmetic, and notes when something is decided by it."""

    _ttt_name = "a window"

    def __init__(self, name: str) -> None:
        self._ttt_name = name

    def _again(self, *_: Any, **__: Any) -> "StandIn":
        usage.tick()
        usage.used = self._ttt_name
        return StandIn(self._ttt_name)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._again()

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._again()

    def __mro_entries__(self, bases: Any) -> tuple[type, ...]:
        return (type("Widget", (_Widget,), {}),)

    def __iter__(self) -> Iterator[Any]:
        usage.read = self._ttt_name
        return iter(())

    def __setitem__(self, key: Any, value: Any) -> None:
        self._again()

    def __exit__(self, *_: Any) -> None:
        self._again()

    __getitem__ = __enter__ = __neg__ = __or__ = __ror__ = __and__ = __mod__ = _again
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _again
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = _again
    __bool__ = __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __contains__ = _made_up(False)
    __int__ = __index__ = __len__ = __hash__ = __round__ = _made_up(0)
    __float__, __str__ = _made_up(0.0), _made_up("")


class _Widget:
    """The base that a class gets when it derives from a stand-in."""

    def __init__(self, *_: Any, **__: Any) -> None:
        usage.tick()

    def __getattr__(self, name: str) -> Any:
        return getattr(StandIn("a window"), name)


class _Module(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            importer = own_caller()
            if importer is None:
                return []
            return _unbound_names(importer.f_code.co_filename, importer.f_globals)
        return getattr(StandIn(self.__name__), name)

    def __call__(self, *_: Any, **__: Any) -> Any:
        return StandIn(self.__name__)


def _unbound_names(filename: str, bound: dict[str, Any]) -> list[str]:
    """What `from pygame.locals import *` must supply: the names that the file never defines."""
    nodes = list(ast.walk(ast.parse(source_of(filename))))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    stored = {name.id for name in names if not isinstance(name.ctx, ast.Load)}
    return sorted({name.id for name in names} - stored - set(bound) - set(vars(builtins)))


class _Finder:
    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        importer = sys._getframe(1)
        while importer.f_code.co_filename.startswith("<frozen") and importer.f_back:
            importer = importer.f_back
        # Libraries try `import msvcrt` to learn what system they are on.
        if name.partition(".")[0] in _PACKAGES and is_own(importer.f_code.co_filename):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """There is nothing to run."""


def _prompt(*_: Any, **__: Any) -> Any:
    if watcher.loading:
        raise Stopped
    return StandIn(_KEYBOARD)()


class _Keyboard(io.StringIO):
    read = readline = readlines = __next__ = _prompt


def install() -> None:
    real_system, real_sleep = os.system, time.sleep

    def system(command: str) -> int:
        return 0 if _CLEARS_SCREEN.match(command) else real_system(command)

    def sleep(seconds: float) -> None:
        if watcher.loading:
            usage.tick()
        elif sum(thread.name != THREAD_NAME for thread in threading.enumerate()) > 1:
            watcher.note_source(TIME_LIMIT)  # how far its other thread gets depends on the machine
            real_sleep(plain(seconds))

    sys.meta_path.insert(0, _Finder())
    sys.modules.pop("msvcrt", None)  # on Windows, Python has imported the real one already
    sys.stdin = _Keyboard()
    vars(builtins)["input"] = vars(getpass)["getpass"] = _prompt
    vars(os)["system"], vars(time)["sleep"] = system, sleep
