"""Judges the engines of a class. As a process, it takes one after another until its input ends."""

import pickle
import sys
from typing import IO

from ttt._cli.grading.messages import Failed, Task, send
from ttt._cli.grading.reuse import record_of
from ttt._formats.result.reading import parse_result
from ttt._formats.result.writing import to_json
from ttt._model.errors import BadSyntax, TttError
from ttt._model.results import Counterexample, Result, Unjudged
from ttt._processes.watch import OnFailure
from ttt._report.class_folder import put_aside
from ttt._report.folder import last_screenshot
from ttt._report.scores import Graded, graded_by
from ttt._report.words import short_name
from ttt._run import verify
from ttt._subjects.programs.unplayable import ForTwoPeople
from ttt._subjects.submission import source_digest


def serve(tasks: IO[bytes], news: IO[bytes]) -> None:
    while True:
        try:
            task = pickle.load(tasks)
        except EOFError:
            return
        send(news, _judge_and_save(task, news))


def _judge_and_save(task: Task, news: IO[bytes]) -> Graded:
    def tell(side: str, found: Counterexample) -> None:
        send(news, Failed(side, found._replace(transcript=())))

    result, screenshot = judge(task, tell)
    graded = graded_by(task.rubric, result)
    if task.put_aside_in:
        source = str(task.arguments.engine)
        put_aside(task.put_aside_in, graded, source, screenshot, record_of(task, graded))
    return graded._replace(result=_without_bulk(result))


def judge(task: Task, on_failure: OnFailure) -> tuple[Result | Unjudged, bytes]:
    """An error becomes the result. A page or a window that cannot be played leaves a screenshot."""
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


def _without_bulk(result: Result | Unjudged) -> Result | Unjudged:
    """Only the label and what the JSON holds are kept, for there may be hundreds of results."""
    if isinstance(result, Unjudged):
        return result._replace(claims={})
    return parse_result(to_json(result), result.engine)._replace(label=result.label)


if __name__ == "__main__":
    private_output = sys.stdout.buffer
    sys.stdout = sys.stderr  # so that no stray print gets among the messages
    serve(sys.stdin.buffer, private_output)
