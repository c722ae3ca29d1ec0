"""Loads a function that was passed to `ttt.verify`."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ttt._model.arguments import EngineArguments
from ttt._model.game import Game
from ttt._subjects.functions.child import Launch
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.hosts import PYTHON_HOST, load_request
from ttt._subjects.functions.shipping import packed
from ttt._subjects.labels import label_of
from ttt._subjects.workspace.workspaces import Workspaces


def from_callable(arguments: EngineArguments, function: Callable[..., Any], game: Game) -> Engine:
    name = getattr(function, "__name__", type(function).__name__)
    if name == "<lambda>":
        name = "move"
    request = load_request(
        arguments,
        game,
        kind="callable",
        function="move",
        pickle=packed(function),
        sys_path=[os.path.abspath(path) for path in sys.path],
    )
    launch = Launch(name, PYTHON_HOST, arguments.timeout, Workspaces(Path.cwd(), "python"), request)
    return Engine(label_of(arguments, name, name), game, launch, arguments.max_reruns)
