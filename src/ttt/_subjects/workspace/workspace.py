"""One private view of the user's files, and how what was written there is read and undone."""

import os
import shutil
import stat
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from ttt._subjects.workspace.inside.entering import VARIABLE, Entrance

# Python enters its workspace by itself, and node can be shown the way to the files of a copy.
Language = Literal["python", "node", "other"]
MOST_CHANGED_MEGABYTES = 10


class Start(NamedTuple):
    """How to start a process in a workspace."""

    command: Sequence[str]
    cwd: Path
    env: Mapping[str, str]


class File(NamedTuple):
    content: bytes
    mode: int
    modified: int  # in nanoseconds


Item = File | Literal["folder", "nothing"]
Changes = Mapping[Path, Item]  # what differs from the user's files, by its path below the root


class Workspace(ABC):
    def __init__(self, root: Path, folder: Path, language: Language, entrance: Entrance) -> None:
        """ttt finds the workspace's files below `root`. The engine starts in `folder`."""
        self.entrance = entrance
        self.entrance_text = entrance.as_text().encode()
        self._root = root
        self._folder = folder
        self._language = language

    def start(self, command: Sequence[str], *, enters_by_itself: bool = False) -> Start:
        """A compiled program `enters_by_itself` if it was built with `inside/entering.c`."""
        if self._language == "python":
            # It enters after its own imports, so that Python can keep those compiled.
            return Start(command, self._folder, {VARIABLE: self.entrance.as_text()})
        start = self._start_inside(command, enters_by_itself)
        return start._replace(env={**start.env, "PYTHONDONTWRITEBYTECODE": "1"})

    def place_of(self, path: Path) -> Path:
        """The name that one of the user's files has in here."""
        return path

    def in_users_terms(self, text: str) -> str:
        """Without the folder in which the engine starts, wherever a path has that."""
        return text.replace(f"{self.place_of(self._folder)}{os.sep}", "")

    def require_nothing_missed(self) -> None:  # noqa: B027 (an overlay leaves nothing out)
        """Raises GaveUp if the engine has looked for a file that it was not given."""

    def changes(self) -> Changes | None:
        """None if they are too large to keep, or are more than plain files and folders."""
        changes, bytes_left = {}, MOST_CHANGED_MEGABYTES * 2**20
        try:
            for path in self._touched():
                item = _read(self._root / path, bytes_left)
                bytes_left -= len(item.content) if isinstance(item, File) else 0
                if item != _read(self._real(path)):
                    changes[path] = item
        except OSError:
            return None
        return changes

    def changes_for(self, edits: Sequence[tuple[Path, str]]) -> Changes:
        now = time.time_ns()
        return {
            self._below_root(path.resolve()): File(text.encode(), 0o644, now)
            for path, text in edits
        }

    def restore(self, changes: Changes) -> bool:
        """Makes these the only changes, and tells whether that could be done."""
        try:
            for path in sorted({*self._touched(), *changes}):  # a folder before what is in it
                if any(os.path.islink(self._root / folder) for folder in path.parents[:-1]):
                    return False  # a link may lead out, to the user's own files
                _write(self._root / path, changes.get(path) or _read(self._real(path)))
        except OSError:
            return False
        return True

    @abstractmethod
    def _start_inside(self, command: Sequence[str], enters_by_itself: bool) -> Start: ...

    @abstractmethod
    def _touched(self) -> Iterable[Path]:
        """Every path below the root that may differ from the user's."""

    def _real(self, below_root: Path) -> Path:
        return "/" / below_root

    def _below_root(self, real: Path) -> Path:
        return real.relative_to("/")


def _read(path: Path, most_bytes: int = MOST_CHANGED_MEGABYTES * 2**20) -> Item:
    if not os.path.lexists(path):
        return "nothing"
    status = path.lstat()
    if stat.S_ISDIR(status.st_mode):
        return "folder"
    if not stat.S_ISREG(status.st_mode) or status.st_size > most_bytes:
        raise OSError(f"{path} is no small, plain file")
    return File(path.read_bytes(), stat.S_IMODE(status.st_mode), status.st_mtime_ns)


def _write(path: Path, item: Item) -> None:
    now = _read(path)
    if now == item:
        return
    if now == "folder":
        shutil.rmtree(path)
    elif now != "nothing" and not (isinstance(item, File) and os.access(path, os.W_OK)):
        path.unlink()
    if item == "folder":
        path.mkdir(parents=True)
    elif isinstance(item, File):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        with path.open("r+b") as file:  # in place, since a running engine may have it open
            file.write(item.content)
            file.truncate()
        path.chmod(item.mode)
        os.utime(path, ns=(item.modified, item.modified))
