"""Gives the engine tainted values for the time and the process id, and notices time limits."""

import datetime
import os
import signal
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from ttt._subjects.runtimes.python.chance import conversions, origins
from ttt._subjects.runtimes.python.chance.patching import announce, replace
from ttt._subjects.runtimes.python.chance.taint import plain, taint
from ttt._subjects.runtimes.python.chance.watcher import watcher

_CLOCKS = ("time", "monotonic", "perf_counter", "process_time", "thread_time", "clock_gettime")
_CALENDARS = ("localtime", "gmtime", "ctime", "asctime", "strftime")
_PASS_THE_TIME_ON = ("uuid", "timeit")  # the rest of Python keeps it to itself
TIME_LIMIT = "a time limit"


def _read(source: str, real: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    value = real(*plain(args), **plain(kwargs))
    if watcher.needs_no_taint():
        return value
    reader = origins.caller()
    filename, package = reader.f_code.co_filename, origins.package_of(reader)
    if watcher.may_read_the_clock and source == "the clock":
        watcher.has_read_the_clock |= origins.is_own(filename)
    elif origins.is_own(filename) or (package in _PASS_THE_TIME_ON and origins.own_caller()):
        conversions.start_tainting()
        return taint(value, f"{source} ({_place(origins.own_caller())})")
    elif origins.is_library(filename) and not origins.only_displays(reader):
        if not watcher.loading and origins.own_caller():  # a library may do anything with it
            watcher.note_source(f"{source}, read by {package}")
    elif package == "asyncio" and reader.f_back and reader.f_back.f_code.co_name != "_run_once":
        _limited(True)  # it is setting a timer
    return value


def _place(frame: Any) -> str:
    return f"{os.path.basename(frame.f_code.co_filename)}, line {frame.f_lineno}"


def _limited(timeout: Any) -> None:
    """A wait that may run out ends one way on a quick machine, and another way on a slow one."""
    is_allowed = watcher.loading or watcher.may_read_the_clock
    if timeout is not None and not is_allowed and origins.own_caller():
        watcher.note_source(TIME_LIMIT)


def _waits(_waited_for: Any, timeout: Any = None) -> None:
    _limited(timeout)


def _watched_calendar(real: Any, **readers: Callable[..., Any]) -> type:
    """`datetime` reads the clock in C, and its classes cannot be changed, so this stands in."""

    class Metaclass(type):
        def __instancecheck__(cls, value: Any) -> bool:
            return isinstance(value, real) if cls is watched else super().__instancecheck__(value)

    members: dict[str, Any] = {"__slots__": (), "__module__": "datetime"}
    for name, reader in readers.items():
        members[name] = staticmethod(partial(_read, "the clock", reader))
    watched: type = Metaclass(real.__name__, (real,), members)
    return watched


def install() -> None:
    for name in (*_CLOCKS, *(f"{clock}_ns" for clock in _CLOCKS), *_CALENDARS):
        replace(time, name, partial(_read, "the clock"))
    replace(os, "times", partial(_read, "the clock"))
    replace(os, "getpid", partial(_read, "the process id"))
    now, utcnow = datetime.datetime.now, datetime.datetime.utcnow
    vars(datetime).update(
        date=_watched_calendar(datetime.date, today=lambda: now().date()),
        datetime=_watched_calendar(datetime.datetime, now=now, today=now, utcnow=utcnow),
    )
    announce(threading.Thread, "join", _waits)
    announce(threading.Condition, "wait", _waits)  # on which events, queues and futures are built
    announce(threading.Timer, "start", _limited)
    for name in ("alarm", "setitimer"):
        announce(signal, name, lambda *_: _limited(True))
