"""The text of an engine's file."""

import codecs
from pathlib import Path

import webencodings


def _as_old_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("ttt-cp1252", _as_old_windows_text)


def source_of(path: str) -> str:
    """UTF-8, or UTF-16 with its mark. A byte that is neither is from an old Windows editor."""
    text, _encoding = webencodings.decode(Path(path).read_bytes(), "utf-8", "ttt-cp1252")
    return text
