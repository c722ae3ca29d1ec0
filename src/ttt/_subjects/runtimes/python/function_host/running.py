"""Runs one call of an engine, and reports all that was seen."""

import traceback
from collections.abc import Callable
from time import perf_counter, process_time
from typing import Any

from ttt._subjects.runtimes.protocol import SLOW_SECONDS, Reply
from ttt._subjects.runtimes.python.chance import numpy_generators, origins
from ttt._subjects.runtimes.python.chance.rolls import Rolls
from ttt._subjects.runtimes.python.chance.taint import may_have_caused, used
from ttt._subjects.runtimes.python.chance.watcher import watcher
from ttt._subjects.runtimes.python.function_host.importing import Importer
from ttt._subjects.runtimes.python.function_host.standins import usage
from ttt._subjects.runtimes.python.function_host.time_limit import OutOfTime, Stopped
from ttt._subjects.runtimes.python.function_host.values import encode, sendable
from ttt._subjects.runtimes.python.python_2 import PYTHON_2


def run_once(call: Callable[[], Any], rolls: Rolls, importer: Importer) -> Reply:
    began = perf_counter()
    used_before = process_time() if rolls.script != "e" else 0  # too slow to read on every board
    usage.reset()
    try:
        outcome = {"value": encode(call(), used)}
    except BaseException as error:
        outcome = {"error": sendable(origins.own_traceback(error)), **_of_error(error, importer)}
    numpy_generators.check()
    watcher.rolls = None
    return Reply(
        slow=perf_counter() - began > SLOW_SECONDS,
        source=watcher.source or importer.source_at_import,
        stand_in_used=usage.used,
        stand_in_read=usage.read,
        **outcome,
        **(_of_rolls(rolls, used_before) if rolls.given or rolls.widths else {}),
    )


def _of_error(error: BaseException, importer: Importer) -> dict[str, Any]:
    if isinstance(error, Stopped):
        return {"timed_out" if isinstance(error, OutOfTime) else "waited": True}
    if may_have_caused(error):  # what it would have done with the plain value is not seen
        watcher.note_source(watcher.last_taint)
    return {"lacked": _lacked(error, importer)}


def _lacked(error: BaseException, importer: Importer) -> str:
    """What an error shows that the host did not give the engine, if anything."""
    if isinstance(error, MemoryError):
        return "more memory"
    if isinstance(error, ImportError):
        return f"the module {error.name}"
    if isinstance(error, OSError):  # such as a terminal, or a folder that its program makes
        return f"something on its own machine ({sendable(str(error))})"
    if isinstance(error, NameError) and PYTHON_2.search(str(error)):
        return "Python 2"
    if isinstance(error, NameError) and error.name and importer.may_bind(error.name):
        return f"the {error.name} that its program sets (give it with --set {error.name}=VALUE)"
    if may_have_caused(error):
        return f"a plain value from {watcher.last_taint}"
    files = [entry.filename for entry in traceback.extract_tb(error.__traceback__)]
    if [file for file in files if not origins.is_ttt(file)][-1:] == [origins.ADAPTER]:
        return "another call than that of its adapter"
    return ""


def _of_rolls(rolls: Rolls, used_before: float) -> dict[str, Any]:
    return {
        "rolls": rolls.replay_script(),
        "widths": tuple(rolls.widths),
        "chance": tuple(map(str, rolls.chance)),
        "seconds": process_time() - used_before if rolls.widths and used_before else 0,
        "capped": rolls.capped,
        "looped": rolls.looped,
    }
