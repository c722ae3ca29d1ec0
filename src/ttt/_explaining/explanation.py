"""The whole of `ttt explain`: verify, look beyond the engine's own games, and search for a fix."""

from collections.abc import Sequence
from typing import NamedTuple

from ttt._explaining.case import Case, case_in
from ttt._explaining.choices import MAX_CELLS, Choice, fullest, recorded_choices
from ttt._explaining.fixing.findings import FixSearch
from ttt._explaining.fixing.search import search_for_fix
from ttt._explaining.functions import Function
from ttt._explaining.looking_inside import Inside, look_inside
from ttt._explaining.opening import functions_of_program, the_function
from ttt._explaining.pasted_test import failing_test
from ttt._explaining.patterns import causes_of
from ttt._explaining.patterns.cause import Cause
from ttt._explaining.patterns.memory import depends_on_earlier_boards
from ttt._explaining.survey import asked_first, survey
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import Result
from ttt._model.settings import Settings
from ttt._processes.watch import OnFailure, Progress, Watch
from ttt._run import open_claims, verify


class Explanation(NamedTuple):
    result: Result
    case: Case | None = None
    function: Function | None = None
    causes: Sequence[Cause] = ()
    smallest: Choice | None = None  # the blunder with the fewest free cells
    inside: Inside = Inside()
    test: str = ""  # to paste
    fix_search: FixSearch | None = None
    remarks: Sequence[str] = ()  # on what could not be done


def explain(
    arguments: EngineArguments,
    game: Game | None,
    settings: Settings,
    fix_seconds: float | None,
    progress: Progress,
    on_failure: OnFailure,
) -> Explanation:
    """With `fix_seconds` of None there is no search for a fix."""
    _require_small(game or Game())
    result = verify(arguments, game, settings, progress, on_failure)
    _require_small(result.game)  # a stored file brings its own
    watch = Watch(progress, settings.max_memory)
    with open_claims(settings, result.game, arguments.timeout) as claims:
        case = case_in(result, arguments, claims) if result.verdict == "refuted" else None
        if case is None:
            remarks = [_why_no_case(result)] if fix_seconds else []
            return _with_no_failure(result, arguments, watch)._replace(remarks=remarks)
        if case.is_a_program:
            functions = functions_of_program(case.arguments, case.side, case.failure, watch)
        else:
            functions = [the_function(arguments, result.game)]
        progress("looking beyond its own games")
        at_fault = [function for function in functions if function.has_made(case.blunder)]
        explanation = Explanation(result, case, next(iter(at_fault + functions), None))
        exact = (each for each in at_fault if not each.watched or each.watched.writer.is_exact)
        explanation, choices = _look_closer(explanation, next(exact, None), settings)
        if fix_seconds is None:
            return explanation
        if why_not := _why_no_search(case, at_fault):
            remark = f"No fix was searched for: {why_not}"
            return explanation._replace(remarks=[*explanation.remarks, remark])
        subject = arguments._replace(level=case.level) if case.level else arguments
        search = search_for_fix(case, at_fault, choices, subject, settings, fix_seconds, progress)
        return explanation._replace(fix_search=search)


def _require_small(game: Game) -> None:
    if game.cells > MAX_CELLS:
        raise BadInput(
            f"{game} is past the limit of {MAX_CELLS} cells for ttt explain. "
            "Use a smaller board, or ask about one position with --at."
        )


def _with_no_failure(result: Result, arguments: EngineArguments, watch: Watch) -> Explanation:
    """Where a program cannot be judged whole, its function still may be."""
    if result.verdict == "proved":
        return Explanation(result, causes=causes_of(recorded_choices(result), result.game))
    for mark, side in result.sides.items():
        if side.verdict == "inconclusive" and side.through == "program":
            functions = functions_of_program(arguments, mark, None, watch)
            return Explanation(result, function=next(iter(functions), None))
    return Explanation(result)


def _why_no_case(result: Result) -> str:
    if result.verdict == "refuted":
        return "No fix was searched for: what is refuted is no claim about one of its moves."
    return "There is no fix to search for, since the engine was not refuted."


def _why_no_search(case: Case, at_fault: Sequence[Function]) -> str:
    if case.blunder is None:
        return "no one move is at fault."
    if case.failure.earlier_games:
        return "it fails only after earlier games, so look at what a new game does not reset."
    if not at_fault:
        return "ttt saw no function in Python or JavaScript choose the move that is at fault."
    return "" if at_fault[0].sources else "that needs a function in a Python or JavaScript file."


def _look_closer(
    found: Explanation, function: Function | None, settings: Settings
) -> tuple[Explanation, list[Choice]]:
    """Also returns all the choices that are known by then."""
    case = found.case
    assert case
    choices, smallest = _choices_of(case, function, settings), case.blunder
    found = found._replace(smallest=smallest)
    if smallest is None:
        return found, choices
    if function and (memory := depends_on_earlier_boards(case, function)):
        return found._replace(causes=[memory], test=failing_test(case, smallest.board)), choices
    causes = causes_of(choices, case.result.game, [choice.board for choice in case.choices])
    candidate = fullest(choice for choice in choices if choice.is_blunder)
    alone = asked_first(function, candidate.board, case) if function else candidate
    if alone and alone.is_blunder:
        smallest = candidate
    if function and function.sources and function.sources[0].is_python:
        found = found._replace(inside=look_inside(function, smallest, choices))
    test = failing_test(case, smallest.board)
    return found._replace(causes=causes, smallest=smallest, test=test), choices


def _choices_of(case: Case, function: Function | None, settings: Settings) -> list[Choice]:
    """With no function to ask, a program's games must all be played after all."""
    result = case.result
    if function is None and not settings.wants_counts:
        to_the_end = settings._replace(side=case.side, checks=("exhaustive",), wants_counts=True)
        result = verify(case.arguments, None, to_the_end)
    known = {choice.board: choice for choice in case.choices}
    known |= {choice.board: choice for choice in recorded_choices(result, case.claim)}
    return [*known.values(), *(survey(function, case, list(known.values())) if function else ())]
