"""What `ttt learn` did, in words and as JSON."""

import textwrap
from collections.abc import Iterator
from typing import Any

from ttt._formats.result.schema import FORMAT
from ttt._formats.result.writing import to_json
from ttt._learning.course import Course
from ttt._learning.teacher import Lessons
from ttt._model.results import Counterexample, Odds
from ttt._model.text import counted, one_line
from ttt._report.chart import losing_lines_chart, rates_chart
from ttt._report.summary import Paint, failure_lines, first_line
from ttt._report.words import odds_text


def _odds(course: Course) -> Iterator[str]:
    stages = {"random play": course.random_play, "trained": course.trained}
    if course.lessons:
        stages["taught"] = course.final
    yield "Exact odds against a random opponent:"
    for side in "XO":
        for stage, odds in stages.items():
            yield f"  As {side}, {stage:<12} {odds_text(odds[side])}"


def _failure(course: Course, found: Counterexample) -> Iterator[str]:
    yield textwrap.indent("\n".join(failure_lines(found, course.result.game)), "  ")


def _ending(side: str, lessons: Lessons) -> str:
    return {
        "no-losing-line": "No losing line is left.",
        "round-limit": "It gave up at the limit. Raise --max-rounds to go further.",
        "cannot-hold": f"It gave up: every first move loses, so no engine can hold as {side}.",
    }[lessons.ending]


def _teaching(course: Course, side: str, lessons: Lessons) -> Iterator[str]:
    yield f"\nTeaching {side}:"
    if line := course.first_losses.get(side):
        yield from _failure(course, Counterexample("loss", "." * course.result.game.cells, line))
        yield ""
    yield from losing_lines_chart(lessons.losing_lines)
    yield f"  {_ending(side, lessons)}"


def _verdict(course: Course, paint: Paint) -> Iterator[str]:
    result = course.result
    yield first_line(result, paint)
    for mark, side in result.sides.items():
        checks = ", ".join(f"{name} {check.status}" for name, check in side.checks.items())
        yield f"\nAs {mark}: {paint(side.verdict, side.verdict)} ({checks})"
        for name, check in side.checks.items():
            if check.status in ("skipped", "inconclusive"):
                yield f"  {name}: {one_line(check.detail)}"
        if side.reason:
            yield f"  {one_line(side.reason, 1000)}"
        if side.counterexample:
            yield from _failure(course, side.counterexample)


def as_text(course: Course, paint: Paint) -> str:
    games = counted(course.games, "random game")
    lines = [
        f"Trained on {games} of {course.result.game}, seed {course.seed}.",
        "\nAs O against a random X:",
        *rates_chart(course.curve),
    ]
    for side, lessons in course.lessons.items():
        lines += _teaching(course, side, lessons)
    lines += ["", *_odds(course), "", *_verdict(course, paint)]
    lines.append(f"\nSaved {one_line(course.result.engine, 1000)}. Use it as an ENGINE.")
    if not course.lessons and course.result.verdict == "refuted":
        lines.append("Add --until-proved to teach it with the games that it loses.")
    return "\n".join(lines)


def _rates(odds: Odds) -> dict[str, float]:
    return {"win": float(odds.win), "draw": float(odds.draw), "loss": float(odds.loss)}


def as_object(course: Course) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "win_rate": float(course.final["O"].win),
        "baseline": float(course.random_play["O"].win),
        "verdict": course.result.verdict,
        "games": course.games,
        "seed": course.seed,
        "curve": [{"games": games, **_rates(odds)} for games, odds in course.curve.items()],
        "teaching": {side: lessons._asdict() for side, lessons in course.lessons.items()},
        "verification": to_json(course.result),
    }
