"""Judges a function that remembers the moves of a game, by the walk of a whole program."""

from contextlib import closing, suppress
from pathlib import Path

from ttt._loading.surroundings import workspaces_for
from ttt._model.arguments import EngineArguments
from ttt._model.errors import GaveUp
from ttt._model.results import Side
from ttt._programs.consoles.python_console import PythonScreen
from ttt._programs.menus import Menus
from ttt._programs.runs import Runs
from ttt._verifying.program import jobs_for
from ttt._verifying.program_side import judge_way, look
from ttt._verifying.settings import Settings
from ttt._verifying.watch import Watch
from ttt._verifying.way_run import Table, WayRun


def judge_by_games(
    path: Path, arguments: EngineArguments, side: str, settings: Settings, watch: Watch
) -> Side | None:
    """None unless that proves it, or shows a loss."""
    workspaces = workspaces_for(path, path.parent, arguments)
    screen = PythonScreen(workspaces, path, (), arguments, begin="function")
    with (
        closing(screen),
        Runs(screen) as recorded,
        Runs(screen, faithful=True) as live,
        suppress(GaveUp),
    ):
        table = Table(recorded, live, settings, jobs_for(settings), watch)
        for way in Menus(recorded, watch).explore([side]):
            return _judge(WayRun(table, way))
    return None


def _judge(run: WayRun) -> Side | None:
    evidence = look(run)
    if run.findings.obstacles:
        return None
    judged = judge_way(run, evidence)._replace(through="function")
    failure = judged.counterexample
    if failure is None:
        return judged if judged.verdict == "proved" else None
    if failure.kind != "loss":
        return None
    # The console around it was ttt's own, so only the rolls of the function's turns are kept.
    first_turn = 1 if run.way.side == "X" else 2
    failure = failure._replace(transcript=(), draws=failure.draws[first_turn:])
    return judged._replace(counterexample=failure)
