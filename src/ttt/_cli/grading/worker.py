"""A process that judges one engine after another, until its input ends."""

import pickle
import sys
from collections.abc import Mapping
from typing import IO, TypeVar

from ttt._cli.grading.messages import Failed, Finished, Task, send
from ttt._model.errors import TttError
from ttt._model.obstacle_kinds import Saved
from ttt._model.results import Check, ClaimResult, Counterexample, Result, Side, Unjudged
from ttt._report.class_folder import put_aside
from ttt._report.folder import last_screenshot
from ttt._report.words import short_name
from ttt._run import verify

Judged = TypeVar("Judged", Side, ClaimResult)


def serve(tasks: IO[bytes], news: IO[bytes]) -> None:
    while True:
        try:
            task = pickle.load(tasks)
        except EOFError:
            return
        send(news, Finished(_judge_and_save(task, news)))


def _judge_and_save(task: Task, news: IO[bytes]) -> Result | Unjudged:
    result: Result | Unjudged
    screenshot = b""
    try:
        result = _judge(task, news)
    except TttError as error:
        result = Unjudged(task.name, str(error), error.exit_code)
        screenshot = last_screenshot(error)
    except Exception as error:  # it must not cost the other engines their rows
        message = f"A fault in ttt ({type(error).__name__}: {error}). Please report it."
        result = Unjudged(task.name, message, TttError.exit_code)
    if task.put_aside_in:
        put_aside(task.put_aside_in, result, str(task.arguments.engine), screenshot)
    return _without_bulk(result) if isinstance(result, Result) else result


def _judge(task: Task, news: IO[bytes]) -> Result:
    def tell(side: str, found: Counterexample) -> None:
        send(news, Failed(side, found._replace(transcript=())))

    result = verify(task.arguments, task.game, task.settings, on_failure=tell)
    if not task.is_folder:
        return result
    call = result.label.call and short_name(result) + result.label.call
    return result._replace(label=result.label._replace(name=task.name, call=call))


def _without_bulk(result: Result) -> Result:
    """Only what the table and the JSON show is kept, for there may be hundreds of results."""
    settings = [choice._replace(sides=_light_sides(choice.sides)) for choice in result.settings]
    return result._replace(
        sides=_light_sides(result.sides),
        settings=tuple(settings),
        claims=_light_claims(result.claims),
        output="",
    )


def _light_sides(sides: Mapping[str, Side]) -> dict[str, Side]:
    return {
        mark: _light(side)._replace(strategy=None, by_claim=_light_claims(side.by_claim))
        for mark, side in sides.items()
    }


def _light_claims(claims: Mapping[str, ClaimResult]) -> dict[str, ClaimResult]:
    return {name: _light(claim) for name, claim in claims.items()}


def _light(judged: Judged) -> Judged:
    found = judged.counterexample
    if found:
        steps = [step._replace(picture=b"") for step in found.transcript]
        found = found._replace(transcript=tuple(steps))
    checks = {
        name: Check(check.status, check.detail, queries={}) for name, check in judged.checks.items()
    }
    obstacles = tuple(Saved(str(obstacle)) for obstacle in judged.obstacles)
    return judged._replace(checks=checks, counterexample=found, obstacles=obstacles)


if __name__ == "__main__":
    private_output = sys.stdout.buffer
    sys.stdout = sys.stderr  # so that no stray print gets among the messages
    serve(sys.stdin.buffer, private_output)
