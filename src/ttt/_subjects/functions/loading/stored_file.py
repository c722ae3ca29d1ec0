"""Loads a strategy file, or a file from `ttt learn`, as an engine."""

from ttt._formats.files import digest
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._subjects.functions.child import Child, Launch
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.hosts import PYTHON_HOST, load_request
from ttt._subjects.functions.loading.paths import existing_file
from ttt._subjects.labels import label_of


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
