"""Reads and writes users' files: with a size limit, atomically, and never over someone else's."""

import hashlib
import json
import os
import re
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import webencodings

from ttt._model.errors import BadInput

Content = str | bytes | Iterable[str]
_STAGED_NAME = re.compile(r"\.(.+)\.[0-9a-f]{8}\.part")


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8 with or without a byte-order mark, or Notepad's UTF-16."""
    text, _encoding = webencodings.decode(data, "utf-8")
    return text


@contextmanager
def explaining_os_errors(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"Cannot {action} {path}: {error.strerror}. Check the path.") from None


def read_text(path: Path, limit_mb: int) -> str:
    limit = limit_mb * 2**20
    too_large = BadInput(f"{path} is past the limit of {limit_mb} MB. Is it the right file?")
    with explaining_os_errors("read", path), path.open("rb") as file:
        if path.stat().st_size > limit:
            raise too_large
        data = file.read(limit + 1)  # a pipe has no size, so the read is bounded as well
    if len(data) > limit:
        raise too_large
    return decode(data)


def read_json(path: Path, limit_mb: int) -> Any:
    text = read_text(path, limit_mb)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is damaged or cut short: {error}. Write it again.") from None


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def staged(path: Path, content: Content) -> Iterator[Path]:
    """A temporary file beside `path` that holds the content. Rename it to put it in place."""
    path.parent.mkdir(parents=True, exist_ok=True)
    remove_unfinished(path.parent, lambda name: name == path.name)
    temporary = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        _write(temporary, content)
        yield temporary
    finally:
        temporary.unlink(missing_ok=True)


def remove_unfinished(folder: Path, is_ours: Callable[[str], object]) -> None:
    """Removes what `staged` left when a run was killed, for the files whose names are ours."""
    for path in folder.glob(".*.part"):
        if (match := _STAGED_NAME.fullmatch(path.name)) and is_ours(match[1]):
            path.unlink(missing_ok=True)


def _write(path: Path, content: Content) -> None:
    if isinstance(content, bytes):
        path.write_bytes(content)
        return
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        file.writelines([content] if isinstance(content, str) else content)


def not_ours(path: Path) -> BadInput:
    return BadInput(f"{path} is not as ttt wrote it, so it is kept. Move it, or change --out.")


def require_writable(folder: Path) -> None:
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise BadInput(f"Cannot write in {nearest}: it is no writable folder. Change --out.")


def claim_file(path: Path, is_ours: Callable[[str], bool]) -> None:
    """Refuse, before any long work, a file whose first kilobyte `is_ours` does not recognise."""
    with explaining_os_errors("write", path):
        require_writable(path.parent)
        if not path.exists():
            return
        if not path.is_file():
            raise BadInput(f"{path} is not a file. Give --out the name of a file.")
        with path.open("rb") as file:
            if not is_ours(decode(file.read(1024))):
                raise not_ours(path)


def write_file(path: Path, content: Content, is_ours: Callable[[str], bool]) -> None:
    claim_file(path, is_ours)
    with explaining_os_errors("write", path), staged(path, content) as temporary:
        temporary.replace(path)
