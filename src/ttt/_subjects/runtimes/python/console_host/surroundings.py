"""What a Python program finds around it under ttt: a console, no sleeping and no clearing."""

import ast
import io
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from ttt._subjects.runtimes.python.chance import conversions, origins, rewriting
from ttt._subjects.runtimes.python.chance.patching import replace
from ttt._subjects.runtimes.python.line import discard_output

# Commands that only change how the console looks.
_COSMETIC = re.compile(r"\s*(cmd /c )?(cls|clear|color|title|mode|pause|tput|chcp|reset)\b")
_MAY_VARY = re.compile(rb"(time|timer|counter|monotonic|_ns|now|today|hash)\(")


class _Console(io.RawIOBase):
    def __init__(
        self, number: int, read_line: Callable[[], bytes], show: Callable[[bytes], None]
    ) -> None:
        self._number, self._read_line, self._show = number, read_line, show

    def readinto(self, buffer: Any) -> int:
        line = self._read_line()[: len(buffer)]
        buffer[: len(line)] = line
        return len(line)

    def write(self, data: Any) -> int:
        self._show(bytes(data))
        return len(data)

    def readable(self) -> bool:
        return self._number == 0

    def writable(self) -> bool:
        return self._number != 0

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._number


def open_console(read_line: Callable[[], bytes], show: Callable[[bytes], None]) -> None:
    keyboard, output, errors = (_Console(number, read_line, show) for number in (0, 1, 2))
    sys.stdin = io.TextIOWrapper(io.BufferedReader(keyboard), "utf-8")
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(output), "utf-8", "replace")
    sys.stderr = io.TextIOWrapper(io.BufferedWriter(errors), "utf-8", "replace")


def install(end: Callable[[], None]) -> None:
    # Windows takes its null device for a terminal, and input() would then bypass sys.stdin.
    empty_pipe, writer = os.pipe()
    os.close(writer)
    os.dup2(empty_pipe, 0)
    discard_output()
    replace(os, "_exit", lambda *_: end())
    replace(os, "get_terminal_size", lambda *_: os.terminal_size((100, 40)))
    replace(time, "sleep", _sleep)
    replace(os, "system", _unless_cosmetic(0))
    replace(subprocess, "call", _unless_cosmetic(0))
    replace(subprocess, "run", _unless_cosmetic(subprocess.CompletedProcess("", 0)))
    replace(SourceFileLoader, "source_to_code", _compile_import)


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, ValueError):  # the program may have replaced or closed it
            stream.flush()


def _sleep(real: Callable[[float], None], seconds: float) -> None:
    """Another thread, such as a spinner's, would print without end if it never slept."""
    if threading.current_thread() is not threading.main_thread():
        real(min(seconds, 0.002))


def _unless_cosmetic(result: object) -> Callable[..., Any]:
    def run(real: Callable[..., Any], args: Any, *more: Any, **options: Any) -> Any:
        command = args if isinstance(args, str) else " ".join(map(str, args))
        return result if _COSMETIC.match(command) else real(args, *more, **options)

    return run


def _compile(source: bytes, path: str) -> CodeType:
    code, may_vary = _compiled_once(source, path)
    if may_vary:
        conversions.start_tainting()
    return code


@cache
def _compiled_once(source: bytes, path: str) -> tuple[CodeType, bool]:
    """Code that may read a clock or a hash is rewritten, so that printing the time is harmless."""
    tree, may_vary = ast.parse(source, path), bool(_MAY_VARY.search(source))
    tree = rewriting.rewritten(tree) if may_vary else tree
    return compile(tree, path, "exec", dont_inherit=True), may_vary


def _compile_import(
    real: Any, loader: Any, data: Any, path: Any, *more: Any, **options: Any
) -> Any:
    if isinstance(data, bytes) and origins.is_own(str(path)):
        return _compile(data, path)
    return real(loader, data, path, *more, **options)


def run_as_main(path: str) -> None:
    sys.argv = [path]
    sys.path[:0] = [os.path.dirname(path), os.getcwd()]
    if any(os.path.exists(os.path.join(sys.path[0], name)) for name in ("ttt.py", "ttt")):
        for name in [name for name in sys.modules if name.partition(".")[0] == "ttt"]:
            del sys.modules[name]  # the program has a module of that name itself
    sys.dont_write_bytecode = True
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = path
    with open(path, "rb") as file:
        code = _compile(file.read(), path)
    exec(code, vars(main))
