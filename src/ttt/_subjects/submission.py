"""The files that were handed in as one engine, and their digests."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from ttt._formats.adapter import is_adapter
from ttt._formats.files import digest
from ttt._model.errors import BadInput
from ttt._processes.folders import files_in
from ttt._subjects.archives import MOST_FILES, place_of
from ttt._subjects.finding import Program, kind_of, source_of, sources_of, with_imports
from ttt._subjects.workspace.named_files import paths_named_in

_LARGEST_SOURCE = 2**20  # bytes


def _place(engine: str) -> Path:
    path = place_of(engine)
    return path if os.path.exists(path) else path.with_name(path.name.partition(":")[0] or "-")


def source_digest(engine: str) -> str:
    """Of a file, or of the files in a folder. Empty if there are none to read."""
    with suppress(OSError, BadInput):
        path = _place(engine)
        files = files_in(path) if path.is_dir() else [path]
        files = [file for file in files if file.is_file() and file.stat().st_size < _LARGEST_SOURCE]
        return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest() if files else ""
    return ""


def digests_of(engine: str) -> dict[str, str] | None:
    """Of all its files, and those that they import or name. None where ttt cannot list them."""
    with suppress(OSError, BadInput):
        home = _place(engine)
        waiting, seen = [home], {home}
        while waiting:
            waiting += (new := set(_used_by(waiting.pop())) - seen)
            seen |= new
            if len(seen) > MOST_FILES:
                return None
        files = filter(Path.is_file, sorted(seen))
        return {os.path.relpath(file, home): digest(file) for file in files} or None
    return None


def _used_by(path: Path) -> list[Path]:
    if path.is_dir():
        return list(path.iterdir())
    kind = kind_of(path)
    if kind is None or kind == "executable" or {"node_modules", "site-packages"} & {*path.parts}:
        return []
    if is_adapter(source_of(path)):
        raise BadInput("An adapter stands for another file.")
    sources = sources_of(Program("", kind, path, path.parent, with_imports(path, path.parent)))
    return [*sources, *paths_named_in([path], [path.parent, Path.cwd()])]
