"""What the rows of a class are called."""

import os
from collections.abc import Sequence
from pathlib import Path


def folder_names(engines: Sequence[str]) -> dict[str, str]:
    """For each engine that is a folder, as much of the end of its path as tells it apart."""
    paths = {
        engine: Path(os.path.abspath(engine)).parts for engine in engines if os.path.isdir(engine)
    }
    return {engine: _distinct_end(parts, set(paths.values())) for engine, parts in paths.items()}


def _distinct_end(parts: tuple[str, ...], all_paths: set[tuple[str, ...]]) -> str:
    others = all_paths - {parts}
    length = 1
    while any(other[-length:] == parts[-length:] for other in others):
        length += 1
    return "/".join(parts[-length:])
