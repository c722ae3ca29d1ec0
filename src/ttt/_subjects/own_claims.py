"""Claims that run someone's code: a function of the user's, or the other engine of `same-as`.

That code has a process and a workspace of its own. If it fails, the claim is at fault.
"""

import base64
import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from pathlib import Path
from threading import Lock

from ttt import engine
from ttt._model.arguments import EngineArguments
from ttt._model.claims import IN_A_FILE, SAME_AS, Claim, Stated
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.subject import RECORD_SEED
from ttt._model.text import one_line
from ttt._processes.process import Ended, Process, Silent
from ttt._subjects.functions.loading.load import load
from ttt._subjects.functions.shipping import packed
from ttt._subjects.host_process import host_command
from ttt._subjects.runtimes.python.chance.origins import is_own
from ttt._subjects.workspace.workspaces import Workspaces

_ANSWERS_KEPT = 2**16
_SECONDS_TO_START = 60


def open_claim(
    name: str, stated: Stated, game: Game, timeout: float
) -> AbstractContextManager[Claim]:
    if name.startswith(SAME_AS):
        return _same_as(name, game, timeout)
    return _hosted(name, stated, game, timeout)


def _faulty(name: str, what: str) -> BadInput:
    return BadInput(
        f"The claim {name} is at fault, not the engine: {one_line(what, 400)}. Correct the claim."
    )


@contextmanager
def _same_as(name: str, game: Game, timeout: float) -> Iterator[Claim]:
    other = load(EngineArguments(name.removeprefix(SAME_AS), timeout=timeout), game)
    lock = Lock()

    @lru_cache(_ANSWERS_KEPT)
    def cells_on(board: str) -> Sequence[int]:
        with lock:
            (answer,) = pool.answers(engine.to_move(board), [board])
        if trouble := answer.fault.detail if answer.fault else answer.unenumerated:
            last_line = str(trouble).strip(" .\n").rpartition("\n")[2]
            raise _faulty(name, f"on {board} the other engine has no sure answer: {last_line}")
        return answer.cells

    with other.pool(RECORD_SEED) as pool:
        yield Claim(name, lambda board, cell: cell in cells_on(board), cells_on)


@contextmanager
def _hosted(name: str, stated: Stated, game: Game, timeout: float) -> Iterator[Claim]:
    file = function = code = ""
    if callable(stated):
        code = base64.b64encode(packed(stated, "claim")).decode()
    elif match := IN_A_FILE.fullmatch(stated):
        file, function = os.path.abspath(os.path.expanduser(match[1])), match[2]
        if not os.path.isfile(file):
            raise BadInput(f"The claim {name} needs {match[1]}, which is no file. Check it.")
    workspace = Workspaces(Path.cwd(), "python", [Path(file)] if file else []).take()
    command, cwd, env = workspace.start(host_command("claim_host"))
    process = Process(command, own_pipes=True, max_line=1 << 16, cwd=cwd, env=env)
    lock = Lock()

    def ask(request: Sequence[object], when: str) -> bool:
        with lock:
            process.send(json.dumps(request))
            try:
                (line,) = process.receive(timeout + _SECONDS_TO_START)
            except (Silent, Ended):
                raise _faulty(name, f"{when}, {_why_silent(process.output, timeout)}") from None
        reply = json.loads(line)
        if not isinstance(reply, bool):
            raise _faulty(name, f"{when}, {reply}")
        return reply

    @lru_cache(_ANSWERS_KEPT)
    def judge(board: str, cell: int) -> bool:
        move = (board, engine.to_move(board), cell)
        return ask(move, f"given {move}")

    try:
        path = [os.path.abspath(folder) for folder in sys.path]
        ask([timeout, game, file, function, code, path], "while it loads")
        yield Claim(name, judge)
    finally:
        process.close(patience=1)


def _why_silent(output: str, timeout: float) -> str:
    stack = output.rpartition("Timeout (")[2]
    for file, line in re.findall(r'File "(.*)", line (\d+) in', stack):
        if is_own(file):
            return f"it was still running after {timeout:g} s ({Path(file).name}, line {line})"
    return "its process ended"
