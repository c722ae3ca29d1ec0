"""How a host is started. A host is the child process that loads and calls an engine."""

import sys
from typing import Any

from ttt._model.arguments import EngineArguments
from ttt._model.game import Game

PYTHON_HOST = (sys.executable, "-P", "-m", "ttt._running.python_host")


def load_request(arguments: EngineArguments, game: Game, **more: Any) -> dict[str, Any]:
    return {
        "game": game,
        "options": dict(arguments.options),
        "max_reruns": arguments.max_reruns,
        **more,
    }
