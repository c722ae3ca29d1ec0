"""Judges one engine of a class, or one that has a rubric. An error becomes its result."""

from ttt._cli.grading.messages import Task
from ttt._model.errors import BadSyntax, TttError
from ttt._model.results import Result, Unjudged
from ttt._processes.watch import OnFailure
from ttt._report.folder import last_screenshot
from ttt._report.words import short_name
from ttt._run import verify
from ttt._subjects.programs.unplayable import ForTwoPeople
from ttt._subjects.submission import source_digest


def judge(task: Task, on_failure: OnFailure) -> tuple[Result | Unjudged, bytes]:
    """With a screenshot, for a page or a window that could not be played."""
    try:
        result = verify(task.arguments, task.game, task.settings, on_failure=on_failure)
        return _renamed(task, result), b""
    except TttError as error:
        return _unjudged(task, error), last_screenshot(error)
    except Exception as error:  # it must not cost the other engines their rows
        message = f"A fault in ttt ({type(error).__name__}: {error}). Please report it."
        return _unjudged(task, TttError(message)), b""


def _renamed(task: Task, result: Result) -> Result:
    if not task.is_folder:
        return result
    call = result.label.call and short_name(result) + result.label.call
    label = result.label._replace(name=task.name, heading=task.name, call=call)
    return result._replace(label=label)


def _unjudged(task: Task, error: TttError) -> Unjudged:
    digest = source_digest(str(task.arguments.engine))
    is_at_fault = isinstance(error, BadSyntax | ForTwoPeople)
    refused = Unjudged(task.name, str(error), error.exit_code, digest, is_at_fault)
    if not (isinstance(error, ForTwoPeople) and task.rubric and task.settings.rules):
        return refused
    only_rules = task.settings._replace(claims=task.settings.rules)
    result, _ = judge(task._replace(settings=only_rules, rubric=()), lambda *_: None)
    if isinstance(result, Unjudged):
        return result._replace(is_at_fault=False)
    why = f"{task.name} is a game for two people. With no computer player, only its rules count."
    return refused._replace(error=why, claims=result.claims)
