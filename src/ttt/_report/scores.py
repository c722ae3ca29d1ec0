"""A rubric's points: for the terminal, for the gradebook, and for Gradescope."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ttt._formats.rubric import Criterion, Rubric
from ttt._model.results import ClaimResult, Result, Unjudged
from ttt._model.text import printable
from ttt._report import failures
from ttt._report.levels import at_worst_level, levels_of

FORMAT = 1
_PROVED = "Proved."
Cell = str | float


class Mark(NamedTuple):
    """What one engine got for one claim."""

    name: str
    score: int | float | None  # None if a person must decide
    out_of: int | float
    feedback: str
    is_in_doubt: bool = False  # a person may not want to give these points

    @property
    def needs_a_look(self) -> bool:
        return self.score is None or self.is_in_doubt


class Graded(NamedTuple):
    result: Result | Unjudged
    marks: tuple[Mark, ...] = ()  # none without a rubric


def graded_by(rubric: Rubric, result: Result | Unjudged) -> Graded:
    marks = [_mark(criterion, result) for criterion in rubric]
    if crash := _crash_after_the_end(result):
        marks = [
            mark._replace(feedback=f"{_PROVED} {crash}", is_in_doubt=True) if mark.score else mark
            for mark in marks
        ]
    return Graded(result, tuple(marks))


def _crash_after_the_end(result: Result | Unjudged) -> str:
    """It refutes no claim about moves, so it could get full marks."""
    if not isinstance(result, Result):
        return ""
    notes = [note for side in result.sides.values() for note in side.notes]
    return next((note.text for note in notes if note.kind == "crash-after-the-end"), "")


def _mark(criterion: Criterion, result: Result | Unjudged) -> Mark:
    name, claim, points = criterion
    if claim in result.claims:
        verdict, feedback = result.claims[claim].verdict, _on_a_rule(result.claims[claim])
    elif isinstance(result, Result):
        verdict, feedback = result.verdict_on(claim), _on_its_moves(claim, result)
    else:
        verdict, feedback = "refuted" if result.is_at_fault else "inconclusive", result.error
    if verdict == "proved":
        return Mark(name, points, points, _PROVED)
    if verdict == "refuted":
        return Mark(name, 0, points, feedback)
    return Mark(name, None, points, f"Not settled, so a person needs to look. {feedback}")


def _on_a_rule(rule: ClaimResult) -> str:
    found = rule.counterexample
    return f"{failures.what_happens(found)} {failures.keys_text(found)}" if found else rule.reason


def _on_its_moves(claim: str, result: Result) -> str:
    levels = [level.result for level in levels_of(result) if not result.best_level]
    for level in reversed(levels or [at_worst_level(result)]):
        for mark, side in level.sides.items():
            own = side.claims[claim]
            if own.verdict != result.verdict_on(claim):
                continue
            if not (found := own.counterexample):
                return own.reason or "No game beats it."
            command = failures.replay_command(level, mark, found)
            replay = f"Replay it: {command}" if command else ""
            again = failures.keys_text(found) if found.transcript else replay
            return (
                f"As {mark}: {failures.story(found, level.game)}\n{again}\n{found.detail}".strip()
            )
    return ""


def _sum(numbers: Sequence[float | None]) -> float:
    return round(sum(filter(None, numbers)), 9)  # or 0.1 and 0.2 would not make 0.3


def score_rows(graded: Sequence[Graded]) -> list[list[Cell]]:
    """The heading, and a row for each engine."""
    names = [mark.name for mark in graded[0].marks]
    rows: list[list[Cell]] = [["engine", "score", "out_of", "needs_a_look", *names]]
    for result, marks in graded:
        scores = [mark.score for mark in marks]
        totals = _sum(scores), _sum([mark.out_of for mark in marks])
        cells = ["" if score is None else score for score in scores]
        needs_a_look = any(mark.needs_a_look for mark in marks)
        rows.append([result.engine, *totals, "yes" if needs_a_look else "", *cells])
    return rows


def gradescope_json(marks: Sequence[Mark]) -> dict[str, Any]:
    """In the form of Gradescope's results.json, which has no status for a test that is open."""
    unsettled = [mark.name for mark in marks if mark.needs_a_look]
    tests = [
        {
            "name": mark.name,
            "score": mark.score or 0,
            "max_score": mark.out_of,
            "status": "passed" if mark.feedback.startswith(_PROVED) else "failed",
            "output": printable(mark.feedback),
        }
        for mark in marks
    ]
    return {
        "score": _sum([mark.score for mark in marks]),
        "output": f"This score needs a look, at: {', '.join(unsettled)}." if unsettled else "",
        "output_format": "text",
        "extra_data": {"format": FORMAT, "needs_a_look": bool(unsettled)},
        "tests": tests,
    }
