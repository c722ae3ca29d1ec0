"""How a host is started. A host is the child process that loads and calls an engine."""

import sys
from typing import Any

from ttt._model.arguments import EngineArguments
from ttt._model.game import Game
from ttt._running.enumeration import MOST_RERUNS
from ttt._running.protocol import Load

# -P keeps the engine's folder off the path at first, so a file there named ttt.py hides nothing.
PYTHON_HOST = (sys.executable, "-P", "-m", "ttt._running.python_host")


def load_request(arguments: EngineArguments, game: Game, **fields: Any) -> Load:
    max_reruns = MOST_RERUNS if arguments.max_reruns is None else arguments.max_reruns
    return Load(game=game, options=dict(arguments.options), max_reruns=max_reruns, **fields)
