"""How a function's host is started. A host is the child process that loads and calls an engine."""

from typing import Any

from ttt._model.arguments import EngineArguments
from ttt._model.game import Game
from ttt._subjects.functions.enumeration import MOST_RERUNS
from ttt._subjects.host_process import host_command
from ttt._subjects.runtimes.protocol import Load

PYTHON_HOST = host_command("function_host")


def load_request(arguments: EngineArguments, game: Game, **fields: Any) -> Load:
    max_reruns = MOST_RERUNS if arguments.max_reruns is None else arguments.max_reruns
    return Load(game=game, options=dict(arguments.options), max_reruns=max_reruns, **fields)
