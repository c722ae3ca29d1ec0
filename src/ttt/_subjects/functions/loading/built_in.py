"""Loads one of ttt's own engines: a built-in one, a strategy file or a file from `ttt learn`."""

import os
from pathlib import Path

from ttt._formats.files import digest
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._subjects.archives import place_of
from ttt._subjects.functions.child import Child, Launch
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


def from_stored_file(arguments: EngineArguments, file: str, game: Game | None) -> Engine:
    path = existing_file(file)
    if arguments.options:
        raise BadInput(f"{file} takes no options. Leave out --option.")
    request = load_request(arguments, game or Game(), kind="stored", path=str(path))
    launch = Launch(file, PYTHON_HOST, arguments.timeout, load=request)
    child = Child(launch, 0)
    try:
        found = child.loaded()
    finally:
        child.stop(patience=1)
    own = found.game
    assert own
    if game and game != own:
        raise BadInput(f"{file} is for {own}, not {game}. Leave out --game.")
    label = label_of(arguments, file, digest(path), source_digest=digest(path))
    return Engine(label, own, launch, arguments.max_reruns, sides=found.sides, ours=True)


def existing_file(text: str) -> Path:
    path = Path(text).expanduser() if os.path.exists(text) else place_of(text)
    if not os.path.isfile(path):
        what = "is a folder" if os.path.isdir(path) else "does not exist"
        raise BadInput(
            f"{text} {what}. Give a program, a .py, .js, strategy or learned file, "
            f"package.module:NAME, --cmd, or one of: {', '.join(BUILT_IN)}."
        )
    return path.absolute()
