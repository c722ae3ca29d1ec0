"""Runs a claim that the user wrote. `_subjects/own_claims.py` is the other end.

The first request says what to load, and each later one is a move. A reply is true or false, or
else a text that says what went wrong.
"""

import base64
import faulthandler
import inspect
import json
import os
import pickle
import runpy
import sys
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any

from ttt._model.game import Game
from ttt._subjects.runtimes.python.chance import origins
from ttt._subjects.runtimes.python.line import Line
from ttt._subjects.workspace.inside import entering


def _load(game: list[int], file: str, name: str, packed: str, path: list[str]) -> Any:
    sys.path[:0] = [os.path.dirname(file)] if file else path
    claim = runpy.run_path(file).get(name) if file else pickle.loads(base64.b64decode(packed))
    if not callable(claim):
        raise LookupError(f"there is no function {name} in it")
    wants_game = "game" in inspect.signature(claim).parameters
    return partial(claim, game=Game(*game)) if wants_game else claim


def _where_defined(claim: Any) -> str:
    code = getattr(inspect.unwrap(getattr(claim, "func", claim)), "__code__", None)
    return f" ({os.path.basename(code.co_filename)}, line {code.co_firstlineno})" if code else ""


def _reply(work: Callable[[], object], seconds: float, where: str = "") -> object:
    faulthandler.dump_traceback_later(seconds, exit=True)  # ttt finds the line in what this prints
    try:
        answer = work()
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        for frame in filter(lambda frame: origins.is_own(frame.filename), frames):
            where = f" ({os.path.basename(frame.filename)}, line {frame.lineno})"
        return f"{traceback.format_exception_only(error)[-1].strip()}{where}"
    finally:
        faulthandler.cancel_dump_traceback_later()
    return answer if isinstance(answer, bool) else f"it gave {answer!r:.60}, not a bool{where}"


def serve(line: Line) -> None:
    seconds, game, file, *what = json.loads(line.receive())
    file = file and entering.place_of(file)
    entering.enter()
    claim: Any = None

    def load() -> bool:
        nonlocal claim
        claim = _load(game, file, *what)
        return True

    line.send(json.dumps(_reply(load, seconds)).encode())
    while request := line.receive():
        reply = _reply(partial(claim, *json.loads(request)), seconds, _where_defined(claim))
        line.send(json.dumps(reply).encode())


serve(Line())
