"""Watches a Python engine at work: its calls on one board, and the lines that it runs."""

import json
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from ttt._explaining.call_tree import TreeRow, call_tree
from ttt._explaining.choices import Choice, quick_sample
from ttt._explaining.functions import Function
from ttt._explaining.source import Source
from ttt._explaining.trace import Line, Trace
from ttt._model.errors import TttError
from ttt._model.subject import RECORD_SEED
from ttt._processes.process import Ended, Silent
from ttt._processes.temporary import temporary_folder
from ttt._subjects.functions.child import Child

_MOST_LINES = 6  # a longer list would tell nothing apart


class Inside(NamedTuple):
    calls: Sequence[TreeRow] = ()
    only_on_blunders: Sequence[tuple[str, str]] = ()  # lines, each after its place
    never_run: Sequence[tuple[str, str]] = ()
    boards_watched: int = 0


def look_inside(function: Function, smallest: Choice, choices: Sequence[Choice]) -> Inside:
    """Blunders and sound moves each get a process, so that no cache hides a line from the other."""
    engine, sources = function.engine, function.sources
    if engine.excuses.only_mark or function.watched:  # its other side is not for this process
        choices = [choice for choice in choices if choice.side == smallest.side]
    free = len(smallest.worths)
    blunders = [smallest, *quick_sample([each for each in choices if each.is_blunder], free)]
    sound = quick_sample([each for each in choices if not each.is_blunder], free)
    failing, passing = _trace(function, blunders), _trace(function, sound)
    if failing is None or passing is None:
        return Inside()
    run = {*failing.lines_run, *passing.lines_run}
    return Inside(
        call_tree(failing.calls, smallest.board, engine.game),
        _quoted(set(failing.lines_run) - set(passing.lines_run), sources),
        _quoted((set(failing.lines_not_run) - run) & _in_functions_that_ran(sources, run), sources),
        len(blunders) - 1 + len(sound),
    )


def _trace(function: Function, choices: Sequence[Choice]) -> Trace | None:
    """None if the engine cannot be watched, as when it ends its own process."""
    engine, files = function.engine, [str(source.path.resolve()) for source in function.sources]
    name = engine.label.name.rpartition(":")[2].rpartition(".")[2]
    with temporary_folder() as folder:
        notes, host = Path(folder, "notes.json"), engine.launch.command[-1]
        arguments = [str(notes), json.dumps(files), name, str(engine.game.cells), host]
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


def _in_functions_that_ran(sources: Sequence[Source], run: set[Line]) -> set[Line]:
    """The rest, such as a game loop, has no part in choosing a move."""
    lines: set[Line] = set()
    for number, source in enumerate(sources):
        for function in source.of_type("function_definition"):
            block = function.children[-1]
            rows = range(block.start_point.row, block.end_point.row + 1)
            if run & (body := {(number, row + 1) for row in rows}):
                lines |= body
    return lines


def _quoted(lines: set[Line], sources: Sequence[Source]) -> list[tuple[str, str]]:
    if len(lines) > _MOST_LINES:
        return []
    return [
        (sources[file].place_of(line), sources[file].text.split("\n")[line - 1].strip())
        for file, line in sorted(lines)
    ]
