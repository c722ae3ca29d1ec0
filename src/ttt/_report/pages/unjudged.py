"""The page about an engine that could not be judged."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from ttt._model.results import Unjudged
from ttt._processes.folders import files_in
from ttt._report.pages.rendering import render
from ttt._report.pages.report import Link

_LARGEST_SOURCE = 2**20  # bytes


def unjudged_page(
    result: Unjudged, source: str, links: Sequence[Link] = (), screenshot: bytes = b""
) -> str:
    """`source` is the ENGINE as it was typed."""
    digest = _digest_of(Path(source))
    return render("unjudged", result=result, digest=digest, links=links, screenshot=screenshot)


def _digest_of(source: Path) -> str:
    """Of a file, or of the files in a folder. Empty if there are none to read."""
    digest = hashlib.sha256()
    try:
        files = files_in(source) if source.is_dir() else [source]
        files = [file for file in files if file.is_file() and file.stat().st_size < _LARGEST_SOURCE]
        for file in files:
            digest.update(file.read_bytes())
    except OSError:
        return ""
    return digest.hexdigest() if files else ""
