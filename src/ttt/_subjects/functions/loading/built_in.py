"""Loads one of ttt's own engines."""

from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._subjects.functions.child import Launch
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.hosts import PYTHON_HOST, load_request
from ttt._subjects.labels import label_of

BUILT_IN = {
    "minimax": ("ttt.engine", "move"),
    "any-best": ("ttt._players.simple", "any_best"),
    "first-free": ("ttt._players.simple", "first_free"),
    "random": ("ttt._players.simple", "any_free"),
    "newell-simon": ("ttt._players.newell_simon", "move"),
    "search": ("ttt._players.search", "move"),
}


def from_built_in(arguments: EngineArguments, name: str, game: Game) -> Engine:
    if name == "newell-simon" and game != Game():
        raise BadInput(f"newell-simon plays 3x3:3 only. For {game}, use search.")
    module, function = BUILT_IN[name]
    request = load_request(arguments, game, kind="built-in", module=module, function=function)
    launch = Launch(name, PYTHON_HOST, arguments.timeout, load=request)
    return Engine(label_of(arguments, name, name), game, launch, arguments.max_reruns, ours=True)
