"""What the rows of a class are called."""

import os
from collections.abc import Sequence
from pathlib import Path

from ttt._model.errors import BadInput
from ttt._subjects.archives import enter, is_archive, place_of, shown_in


def entries_of_class(name: str, own: Sequence[Path | None]) -> dict[str, str]:
    """Each as an ENGINE, with its row's name. The teacher's `own` files may lie among them."""
    folder = place_of(name)
    if is_archive(folder):
        name, folder = enter(name)
    not_engines = {path.resolve() for path in own if path}
    entries = [path for path in shown_in(folder) if path.resolve() not in not_engines]
    if not entries:
        raise BadInput(f"{name} is no folder or .zip with anything in it. Check --class.")
    return {os.path.join(name, entry.name): entry.name for entry in entries}


def folder_names(engines: Sequence[str]) -> dict[str, str]:
    """For each engine that is a folder or an archive, as much of its path as tells it apart."""
    folders = [engine for engine in engines if os.path.isdir(engine) or is_archive(Path(engine))]
    paths = {engine: Path(os.path.abspath(engine)).parts for engine in folders}
    return {engine: _distinct_end(parts, set(paths.values())) for engine, parts in paths.items()}


def _distinct_end(parts: tuple[str, ...], all_paths: set[tuple[str, ...]]) -> str:
    others = all_paths - {parts}
    length = 1
    while any(other[-length:] == parts[-length:] for other in others):
        length += 1
    return "/".join(parts[-length:])
