"""Opens the function that is the subject, or those that a program is seen to call."""

from pathlib import Path

from ttt._explaining.functions import Function
from ttt._explaining.own_files import sources_of
from ttt._explaining.watching.finding import functions_seen
from ttt._explaining.watching.games import watch_games
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.results import Counterexample
from ttt._model.settings import Settings
from ttt._processes.watch import Watch
from ttt._subjects.choosing import candidates_for
from ttt._subjects.functions.loading.load import load_first


def the_function(arguments: EngineArguments, game: Game) -> Function:
    engine = load_first(candidates_for(arguments, game, Settings()).functions, game)
    request = engine.launch.load
    path = Path(request.path) if request and request.kind == "file" else None
    return Function(engine, sources_of(path))


def functions_of_program(
    arguments: EngineArguments, side: str, failure: Counterexample | None, watch: Watch
) -> list[Function]:
    """Those that name the move come before those that place it."""
    found = candidates_for(arguments, None, Settings())
    program = found.program or found.page
    sources = sources_of(program.entry if program else None)
    try:
        games = watch_games(arguments, sources, side, failure, watch) if sources else []
    except (BadInput, GaveUp):
        return []
    seen = sorted(
        functions_seen(games, sources, arguments), key=lambda each: not each[1].names_the_move
    )
    return [Function(engine, sources, watched) for engine, watched in seen]
