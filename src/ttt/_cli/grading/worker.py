"""A process that judges one engine after another, until its input ends."""

import pickle
import sys
from collections.abc import Mapping
from typing import IO, TypeVar

from ttt._cli.grading.judging import judge
from ttt._cli.grading.messages import Failed, Task, send
from ttt._cli.grading.reuse import record_of
from ttt._model.obstacle_kinds import Saved
from ttt._model.results import Check, ClaimResult, Counterexample, Result, Side
from ttt._report.class_folder import put_aside
from ttt._report.scores import Graded, graded_by

Judged = TypeVar("Judged", Side, ClaimResult)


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
    light = _without_bulk(result) if isinstance(result, Result) else result._replace(claims={})
    return graded._replace(result=light)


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
        mark: _light(side)._replace(
            strategy=None,
            games=frozenset(),
            unconfirmed=_without_pictures(side.unconfirmed),
            by_claim=_light_claims(side.by_claim),
        )
        for mark, side in sides.items()
    }


def _light_claims(claims: Mapping[str, ClaimResult]) -> dict[str, ClaimResult]:
    return {name: _light(claim) for name, claim in claims.items()}


def _without_pictures(found: Counterexample | None) -> Counterexample | None:
    if found is None:
        return None
    return found._replace(transcript=tuple(step._replace(picture=b"") for step in found.transcript))


def _light(judged: Judged) -> Judged:
    found = _without_pictures(judged.counterexample)
    checks = {
        name: Check(check.status, check.detail, queries={}) for name, check in judged.checks.items()
    }
    obstacles = tuple(Saved(str(obstacle)) for obstacle in judged.obstacles)
    return judged._replace(checks=checks, counterexample=found, obstacles=obstacles)


if __name__ == "__main__":
    private_output = sys.stdout.buffer
    sys.stdout = sys.stderr  # so that no stray print gets among the messages
    serve(sys.stdin.buffer, private_output)
