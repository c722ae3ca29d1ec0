"""The function behind an engine, which can be asked about any board, and the file that holds it."""

from pathlib import Path

from ttt._formats.notebook import is_notebook
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.settings import Settings
from ttt._subjects.choosing import candidates_for
from ttt._subjects.finding import kind_of, source_of
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.loading.load import load_first
from ttt._subjects.runtimes.python.function_host import source_text


def function_of(arguments: EngineArguments, game: Game | None) -> Engine | None:
    """None for a program that can only be played."""
    try:
        candidates = candidates_for(arguments, game, Settings()).functions
        return load_first(candidates, game) if candidates else None
    except (BadInput, GaveUp):
        return None


def source_file_of(function: Engine) -> Path | None:
    request = function.launch.load
    return Path(request.path) if request and request.kind == "file" else None


def is_python(path: Path) -> bool:
    return kind_of(path) == "python"


def text_of(path: Path) -> str:
    """As the engine's host reads it."""
    return source_of(path) if is_notebook(path) else source_text.source_of(str(path))
