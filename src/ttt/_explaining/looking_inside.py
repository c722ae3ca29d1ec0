"""Watches a Python engine at work: its calls on one board, and the lines that it runs."""

import ast
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from ttt._explaining.call_tree import TreeRow, call_tree
from ttt._explaining.choices import Choice
from ttt._explaining.functions import text_of
from ttt._explaining.trace import Trace
from ttt._formats.notebook import place_in
from ttt._model.errors import TttError
from ttt._model.subject import RECORD_SEED
from ttt._processes.process import Ended, Silent
from ttt._processes.temporary import temporary_folder
from ttt._subjects.functions.child import Child
from ttt._subjects.functions.engine import Engine

_MOST_BOARDS = 150  # of blunders, and of sound moves
_MOST_FREE_CELLS = 5  # tracing slows a search down, so emptier boards are left out where possible
_MOST_LINES = 6  # a longer list would tell nothing apart


class Inside(NamedTuple):
    calls: Sequence[TreeRow] = ()
    only_on_blunders: Sequence[tuple[str, str]] = ()  # lines, each after its place
    never_run: Sequence[tuple[str, str]] = ()
    boards_watched: int = 0


def look_inside(engine: Engine, path: Path, smallest: Choice, choices: Sequence[Choice]) -> Inside:
    """Blunders and sound moves each get a process, so that no cache hides a line from the other."""
    most_free = max(_MOST_FREE_CELLS, len(smallest.worths))
    quick = [choice for choice in choices if len(choice.worths) <= most_free]
    if engine.excuses.only_mark:  # its other side would be asked in another process
        quick = [choice for choice in quick if choice.side == smallest.side]
    blunders = [smallest, *_spread([choice for choice in quick if choice.is_blunder])]
    sound = _spread([choice for choice in quick if not choice.is_blunder])
    failing, passing = _trace(engine, path, blunders), _trace(engine, path, sound)
    if failing is None or passing is None:
        return Inside()
    source = text_of(path)
    run = {*failing.lines_run, *passing.lines_run}
    return Inside(
        call_tree(failing.calls, smallest.board, engine.game),
        _quoted(set(failing.lines_run) - set(passing.lines_run), source),
        _quoted((set(failing.lines_not_run) - run) & _in_functions_that_ran(source, run), source),
        len(blunders) - 1 + len(sound),
    )


def _spread(choices: Sequence[Choice]) -> Sequence[Choice]:
    return choices[:: len(choices) // _MOST_BOARDS + 1]


def _trace(engine: Engine, path: Path, choices: Sequence[Choice]) -> Trace | None:
    """None if the engine cannot be watched, as when it ends its own process."""
    function = engine.label.name.rpartition(":")[2].rpartition(".")[2]
    with temporary_folder() as folder:
        notes, host = Path(folder, "notes.json"), engine.launch.command[-1]
        arguments = [str(notes), str(path), function, str(engine.game.cells), host]
        command = [sys.executable, "-P", "-m", "ttt._explaining.tracing_host", *arguments]
        traced = engine._replace(launch=engine.launch._replace(command=command))
        try:
            with traced.pool(RECORD_SEED) as pool:
                for choice in choices:
                    pool.play(choice.side, choice.board)
                _let_it_finish(pool.runners[0].child)
        except TttError:
            return None
        return msgspec.json.decode(notes.read_bytes(), type=Trace) if notes.exists() else None


def _let_it_finish(child: Child) -> None:
    """It writes its notes as it exits, which it does at the end of its input."""
    if child.process:
        child.process.end_input()
        with suppress(Ended, Silent):
            child.process.receive(child.launch.timeout)


def _in_functions_that_ran(source: str, run: set[int]) -> set[int]:
    """The rest, such as a game loop, has no part in choosing a move."""
    lines: set[int] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef):
            body = set(range(node.body[0].lineno, (node.end_lineno or node.lineno) + 1))
            if body & run:
                lines |= body
    return lines


def _quoted(numbers: set[int], source: str) -> list[tuple[str, str]]:
    if len(numbers) > _MOST_LINES:
        return []
    lines = source.split("\n")
    return [(place_in(source, number), lines[number - 1].strip()) for number in sorted(numbers)]
