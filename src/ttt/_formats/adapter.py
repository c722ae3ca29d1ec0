"""A saved adapter. Its first line gives the format, and the file that it is for."""

import os
import re
from pathlib import Path

from ttt._model.errors import BadInput
from ttt._model.results import Adapter
from ttt._model.text import one_line

FORMAT = 1
# It is looked for on every line, since an editor may put a comment or an import above it.
_HEADER = re.compile(r"(?im)^[ \t]*(?:#|//)\s*ttt-adapter\s+(\d+)\s+for\s+([^\r\n]*\S)")


def adapter_file(adapter: Adapter, folder: Path | None) -> tuple[str, str]:
    """Its name and its text. It finds the user's file from `folder`, where that is known."""
    is_python = not adapter.file.lower().endswith("js")
    name, comment = ("adapter.py", "#") if is_python else ("adapter.js", "//")
    path = adapter.file
    if folder and folder.absolute().drive == Path(path).drive:
        path = os.path.relpath(path, folder.resolve())
    header = (
        f"{comment} ttt-adapter {FORMAT} for {one_line(Path(path).as_posix(), 4000)}\n"
        f"{comment} `engine` is that file. You may edit this one, and run: ttt verify {name}\n"
    )
    return name, f"{header}\n{adapter.source}"


def is_adapter(text: str) -> bool:
    return bool(_HEADER.search(text))


def parse_adapter(text: str, path: Path) -> Adapter | None:
    """None for any other source file."""
    match = _HEADER.search(text)
    if match is None:
        return None
    if match[1] != str(FORMAT):
        raise BadInput(
            f"{path} has format {match[1][:9]}, and this ttt reads {FORMAT}. Upgrade ttt."
        )
    file = (path.resolve().parent / match[2]).resolve()
    if not os.path.isfile(file):
        raise BadInput(
            f"{path} is for {one_line(match[2])}, which is not there. Mend its first line."
        )
    return Adapter(text, str(file))
