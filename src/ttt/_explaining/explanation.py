"""The whole of `ttt explain`: verify, look beyond the engine's own games, and search for a fix."""

from collections.abc import Sequence
from typing import NamedTuple

from ttt._explaining.choices import MAX_CELLS, Choice, choices_of, fullest, recorded_choices
from ttt._explaining.fixing.findings import FixSearch
from ttt._explaining.fixing.starting import start_search
from ttt._explaining.functions import function_of, is_python, source_file_of
from ttt._explaining.looking_inside import Inside, look_inside
from ttt._explaining.patterns import causes_of
from ttt._explaining.patterns.cause import Cause
from ttt._explaining.survey import survey
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import Result
from ttt._model.settings import Settings
from ttt._model.subject import RECORD_SEED
from ttt._processes.watch import Progress
from ttt._run import verify
from ttt._subjects.functions.engine import Engine

_NOTHING_TO_MEND = "There is no fix to search for, since the engine was not refuted."
_NO_FUNCTION = (
    "No function was found that makes the program's own blunders, so only its games are "
    "explained. If its move function is sound, look at the code around it."
)
_NO_SOURCE = "A fix can be searched for only in a function in a Python or JavaScript file."


class Explanation(NamedTuple):
    result: Result
    causes: Sequence[Cause] = ()
    smallest: Choice | None = None  # the blunder with the fewest free cells
    inside: Inside = Inside()
    fix_search: FixSearch | None = None
    remarks: Sequence[str] = ()  # on what could not be done


def explain(
    arguments: EngineArguments,
    game: Game | None,
    side: str,
    fix_seconds: float | None,
    progress: Progress,
) -> Explanation:
    """With `fix_seconds` of None there is no search for a fix."""
    _require_small(game or Game())
    settings = Settings(side)
    result = verify(arguments, game, settings, progress)
    _require_small(result.game)  # a stored file brings its own
    own_choices = recorded_choices(result)
    if result.verdict != "refuted":
        causes = causes_of(own_choices, result.game) if result.verdict == "proved" else []
        return Explanation(result, causes, remarks=[_NOTHING_TO_MEND] if fix_seconds else [])
    progress("looking beyond its own games")
    function = _function_that_blunders(arguments, result, own_choices)
    explanation, choices = _look_closer(result, function, own_choices)
    if fix_seconds is None:
        return explanation
    path = source_file_of(function) if function else None
    if function is None or path is None or explanation.smallest is None:
        return explanation._replace(remarks=[*explanation.remarks, _NO_SOURCE])
    own_blunders = [choice.board for choice in own_choices if choice.is_blunder]
    search = start_search(
        arguments,
        settings,
        result.engine,
        function,
        path,
        choices,
        own_blunders,
        fix_seconds,
        progress,
    )
    return explanation._replace(fix_search=search)


def _require_small(game: Game) -> None:
    if game.cells > MAX_CELLS:
        raise BadInput(
            f"{game} is past the limit of {MAX_CELLS} cells for ttt explain. "
            "Use a smaller board, or ask about one position with --at."
        )


def _function_that_blunders(
    arguments: EngineArguments, result: Result, own_choices: Sequence[Choice]
) -> Engine | None:
    """A program's function says something about it only if it goes wrong in the same places."""
    function = function_of(arguments, result.game)
    if function is None or all(side.through == "function" for side in result.sides.values()):
        return function
    blunders = [choice for choice in own_choices if choice.is_blunder]
    if not blunders:
        return None
    example = fullest(blunders)
    with function.pool(RECORD_SEED) as pool:
        answers = zip([example.board], pool.answers(example.side, [example.board]), strict=True)
        repeats_it = any(choice.is_blunder for choice in choices_of(answers, result.game))
    return function if repeats_it else None


def _look_closer(
    result: Result, function: Engine | None, own_choices: list[Choice]
) -> tuple[Explanation, list[Choice]]:
    """Also returns all the choices that are known by then."""
    choices = own_choices
    if function:
        with function.pool(RECORD_SEED) as pool:
            choices = own_choices + survey(pool, result.game, "".join(result.sides), own_choices)
    blunders = [choice for choice in choices if choice.is_blunder]
    explanation = Explanation(
        result,
        causes_of(choices, result.game),
        fullest(blunders) if blunders else None,
        remarks=[] if function else [_NO_FUNCTION],
    )
    path = source_file_of(function) if function else None
    if function and path and is_python(path) and explanation.smallest:
        inside = look_inside(function, path, explanation.smallest, choices)
        explanation = explanation._replace(inside=inside)
    return explanation, choices
