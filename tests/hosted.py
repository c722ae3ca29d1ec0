"""Loads a native `move` straight into the Python host, with no process spent on guessing."""

import pytest

from tests.support import write
from ttt._model.arguments import EngineArguments
from ttt._model.game import Game
from ttt._model.results import EngineLabel
from ttt._subjects.functions.child import Launch
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.hosts import PYTHON_HOST, load_request
from ttt._subjects.functions.runners import NativeRunner
from ttt._subjects.workspace.workspaces import Workspaces
from ttt._verifying.run import verify_loaded
from ttt._model.settings import Settings


def hosted(folder, code, max_reruns=None):
    """`code` may use the perfect player's functions."""
    path = write(folder, code)
    arguments = EngineArguments(max_reruns=max_reruns)
    load = load_request(
        arguments, Game(), kind="file", path=str(path), function="move", native=True
    )
    launch = Launch(path.name, PYTHON_HOST, 60, Workspaces(path.parent, "python", [path]), load)
    return Engine(EngineLabel(path.name), Game(), launch, NativeRunner, max_reruns)


def judged(folder, code, side="O", **settings):
    """One side's result, from the walk alone."""
    chosen = Settings(side=side, checks=("exhaustive",), **settings)
    return verify_loaded(hosted(folder, code), chosen).sides[side]


def first_in_ci(*cases):
    """Cases for `parametrize`, of which CI runs only the first."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    first, *others = rows
    return [pytest.param(*first), *(pytest.param(*row, marks=pytest.mark.full) for row in others)]
