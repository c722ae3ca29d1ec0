"""Reads a zip archive as a folder. Its files go by names such as `hw3.zip/game.py`."""

import os
import shutil
import stat
import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ttt._model.errors import BadInput
from ttt._processes.folders import entries_of
from ttt._processes.temporary import lasting_folder

MOST_MEGABYTES, MOST_FILES, MOST_FOLDERS_DEEP, MOST_ARCHIVES_DEEP = 500, 20_000, 30, 3
_LITTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}
_unpacked: dict[tuple[Path, int], Path] = {}  # by the archive, and the time of its last change


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)


def place_of(name: str) -> Path:
    """Where the file or folder of this name can be read."""
    path = Path(os.path.abspath(os.path.expanduser(name)))
    while archive := next(filter(is_archive, path.parents), None):
        path = unpacked(archive) / path.relative_to(archive)
    return path


def in_users_terms(text: str) -> str:
    for (archive, _), folder in reversed(_unpacked.items()):  # the inner ones first
        text = text.replace(str(folder), str(archive))
    return text


def shown_in(folder: Path) -> list[Path]:
    """Its entries, without hidden ones and litter."""
    return [p for p in entries_of(folder) if p.name not in _LITTER and not p.name.startswith(".")]


def enter(name: str) -> tuple[str, Path]:
    """An archive's name and folder. Where all of it is wrapped in one folder, it is that one."""
    folder = unpacked(place_of(name))
    match shown_in(folder):
        case [wrapper] if wrapper.is_dir():
            return os.path.join(name, wrapper.name), wrapper
    return name, folder


def unpacked(archive: Path) -> Path:
    key, name = (archive, archive.stat().st_mtime_ns), in_users_terms(str(archive))
    if key not in _unpacked:
        # Not in ttt's own folder, where what an engine writes would last from game to game.
        folder = lasting_folder()
        try:
            with ZipFile(archive) as opened:
                _require_within_limits(name, opened.infolist())
                for member in opened.infolist():
                    _unpack(opened, member, folder)
        except (BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise BadInput(f"Cannot unpack {name}: {cause}. Zip the files again.") from None
        _unpacked[key] = folder
    return _unpacked[key]


def _require_within_limits(name: str, members: list[ZipInfo]) -> None:
    """The sizes that it states can be trusted, since `zipfile` reads no further."""
    if name.lower().count(f".zip{os.sep}") >= MOST_ARCHIVES_DEEP:
        raise ValueError(f"archives lie more than {MOST_ARCHIVES_DEEP} deep in each other")
    if len(members) > MOST_FILES or sum(m.file_size for m in members) > MOST_MEGABYTES * 2**20:
        raise ValueError(f"it is past the limit of {MOST_FILES:,} files or {MOST_MEGABYTES} MB")
    for member in members:
        path = PureWindowsPath(member.filename)  # Windows' rules take both kinds of slash
        if path.anchor or ".." in path.parts:
            raise ValueError(f"the path {member.filename[:200]} leads out of it")
        if len(path.parts) > MOST_FOLDERS_DEEP:
            raise ValueError(f"its folders are more than {MOST_FOLDERS_DEEP} deep")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("it is not compressed in the usual way, with Deflate")


def _unpack(archive: ZipFile, member: ZipInfo, folder: Path) -> None:
    name, mode = member.filename.replace("\\", "/"), member.external_attr >> 16
    with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
        name = name.encode("cp437").decode()
    path = folder / name
    if _LITTER.intersection(PurePosixPath(name).parts) or path.name.startswith("._"):
        return
    if not Path(os.path.normpath(path)).is_relative_to(folder):
        raise ValueError(f"the path {name[:200]} leads out of it")
    (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
    if stat.S_ISLNK(mode):  # no link is made, so nothing can be written through one
        target = os.path.normpath(path.parent / os.fsdecode(archive.read(member)))
        if not Path(target).is_relative_to(folder):
            raise ValueError(f"the link {name[:200]} leads out of it")
    elif not name.endswith("/"):
        with archive.open(member) as packed, path.open("wb") as file:
            shutil.copyfileobj(packed, file)
        path.chmod(0o755 if mode & stat.S_IXUSR else 0o644)
