"""Reads and writes users' files: with a size limit, atomically, and never over someone else's."""

import codecs
import hashlib
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ttt._errors import BadInput

MANIFEST = ".ttt-files.json"
Content = str | Iterable[str]
_OUR_NAMES = re.compile(
    r"result\.json|report\.html|(strategy|shard)-[XO]\.txt|(exhaustive|games|z3)-[XO].*|engine\.log"
)


@contextmanager
def _explained(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"Cannot {action} {path}: {error.strerror}. Check the path.") from None


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8 with or without a BOM, or Notepad's UTF-16."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig", errors="replace")


def read_text(path: Path, limit_mb: int) -> str:
    limit = limit_mb * 2**20
    with _explained("read", path), path.open("rb") as file:
        # A pipe has no size, so the read is bounded as well.
        if path.stat().st_size > limit or len(data := file.read(limit + 1)) > limit:
            raise BadInput(f"{path} is past the limit of {limit_mb} MB. Is it the right file?")
    return decode(data)


def read_json(path: Path, limit_mb: int) -> Any:
    text = read_text(path, limit_mb)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is damaged or cut short: {error}. Write it again.") from None


def _stage(path: Path, content: Content, staged: dict[Path, Path]) -> str:
    """Write beside `path` under a temporary name, and return the content's digest."""
    path.parent.mkdir(parents=True, exist_ok=True)
    staged[path] = path.with_name(f".{path.name}.{os.getpid()}.part")
    with staged[path].open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        file.writelines([content] if isinstance(content, str) else content)
    return digest(staged[path])


@contextmanager
def _staging(target: Path) -> Iterator[dict[Path, Path]]:
    staged: dict[Path, Path] = {}
    with _explained("write", target):
        try:
            yield staged
        finally:
            for temporary in staged.values():
                temporary.unlink(missing_ok=True)


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _refuse(path: Path) -> BadInput:
    return BadInput(f"{path} is not as ttt wrote it, so it is kept. Move it, or change --out.")


def _require_writable(folder: Path) -> None:
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise BadInput(f"Cannot write in {nearest}: it is no writable folder. Change --out.")


def claim_file(path: Path, is_ours: Callable[[str], bool]) -> None:
    """Refuse, before any long work, a path whose first kilobyte `is_ours` does not recognise."""
    with _explained("write", path):
        _require_writable(path.parent)
        if not path.exists():
            return
        if not path.is_file():
            raise BadInput(f"{path} is not a file. Give --out the name of a file.")
        with path.open("rb") as file:
            if not is_ours(decode(file.read(1024))):
                raise _refuse(path)


def write_file(path: Path, content: Content, is_ours: Callable[[str], bool]) -> None:
    claim_file(path, is_ours)
    with _staging(path) as staged:
        _stage(path, content, staged)
        staged[path].replace(path)


def claim_folder(folder: Path, names: Iterable[str] = ()) -> dict[str, list[str]]:
    """Refuse a folder where a run would overwrite someone's file. Returns ttt's own files there."""
    with _explained("write", folder):
        _require_writable(folder)
        listed = _manifest(folder)
        ours = {
            name: digests
            for name, digests in listed.items()
            if (folder / name).is_file() and digest(folder / name) in digests
        }
        usual = [path.name for path in folder.glob("*") if _OUR_NAMES.fullmatch(path.name)]
        for name in (*usual, *names):
            if name not in ours and os.path.lexists(folder / name):
                raise _refuse(folder / name)
    return ours


def _manifest(folder: Path) -> dict[str, list[str]]:
    if not (folder / MANIFEST).exists():
        return {}
    match read_json(folder / MANIFEST, 16):
        case {"format": 1, "files": dict(files)}:
            return {
                name: digests
                for name, digests in files.items()
                if isinstance(digests, list)
                and (folder / name).resolve().is_relative_to(folder.resolve())
            }
    raise _refuse(folder / MANIFEST)


def write_folder(folder: Path, files: Mapping[str, Content]) -> None:
    """Replace the last run's files with these, so that nothing stale is left beside them."""
    old = claim_folder(folder, files)
    with _staging(folder) as staged:
        new = {name: [_stage(folder / name, content, staged)] for name, content in files.items()}

        def record(digests: Mapping[str, list[str]]) -> None:
            _stage(folder / MANIFEST, json.dumps({"format": 1, "files": digests}), staged)
            staged[folder / MANIFEST].replace(folder / MANIFEST)

        # Stopped at any point, the folder holds only listed files and no verdict that they lack.
        record({name: old.get(name, []) + new.get(name, []) for name in old | new})
        for name in sorted(old, key=lambda name: name != "result.json"):
            (folder / name).unlink()
        for name in sorted(new, key=lambda name: name == "result.json"):
            staged[folder / name].replace(folder / name)
        record(new)
