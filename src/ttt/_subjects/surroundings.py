"""Chooses where an engine's file is started, and which files are its own."""

from collections.abc import Sequence
from pathlib import Path

from ttt._formats.notebook import is_notebook
from ttt._model.arguments import EngineArguments
from ttt._subjects.finding import kind_of, source_of, with_imports
from ttt._subjects.workspace.named_files import starting_folder
from ttt._subjects.workspace.workspace import Language
from ttt._subjects.workspace.workspaces import Workspaces

_LANGUAGES: dict[str | None, Language] = {"python": "python", "node": "node"}


def workspaces_for(
    entry: Path | None, folder: Path, arguments: EngineArguments, sources: Sequence[Path] = ()
) -> Workspaces:
    """A command has no `entry`."""
    language = _LANGUAGES.get(kind_of(entry) if entry else None, "other")
    own_files = [entry, *sources] if entry else [*sources]
    if entry and language != "other":
        own_files += with_imports(entry, Path.cwd())
    # Where it runs, a notebook is its script. So it keeps its own name and its neighbours.
    scripts = [(entry, source_of(entry))] if entry and is_notebook(entry) else []
    edits = [*scripts, *arguments.edits]
    return Workspaces(starting_folder(folder, own_files), language, own_files, edits)
