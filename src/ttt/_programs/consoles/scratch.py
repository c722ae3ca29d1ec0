"""A copy of the program's folder to run it in, so that what it writes harms nothing."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path


class Scratch:
    def __init__(self, original: Path, files: list[Path], parent: Path) -> None:
        self.root = Path(tempfile.mkdtemp(dir=parent)).resolve()
        self.folder = self.root / "copy" / (original.name or "program")
        self.home = self.root / "copy" / ".home"
        self.folder.mkdir(parents=True)
        self.home.mkdir()
        self._original = original
        self._sources = {str(self.place_of(file)): file for file in files}
        for copy in self._sources:
            self._copy(copy)
        self._as_copied = _state_of(str(self.folder.parent))

    def place_of(self, file: Path) -> Path:
        return self.folder / file.relative_to(self._original)

    def in_users_terms(self, text: str) -> str:
        return text.replace(f"{self.folder}{os.sep}", "")

    def restore(self) -> None:
        """Undoes what a run has written. The folder itself stays, as a fork may be in it."""
        now = _state_of(str(self.folder.parent))
        if now == self._as_copied:
            return
        for path in now.keys() - self._as_copied.keys():
            if os.path.isdir(path) and not os.path.islink(path):
                shutil.rmtree(path, ignore_errors=True)
            else:
                Path(path).unlink(missing_ok=True)
        for path in self._sources:
            if now.get(path) != self._as_copied.get(path):
                self._copy(path)
        self._as_copied = _state_of(str(self.folder.parent))

    def _copy(self, path: str) -> None:
        with suppress(OSError):  # what cannot be read here, the program could not read either
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).unlink(missing_ok=True)
            shutil.copy2(self._sources[path], path)


def _state_of(folder: str) -> dict[str, tuple[int, int] | None]:
    """The size and age of every file. A folder has neither."""
    state: dict[str, tuple[int, int] | None] = {}
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                state |= {entry.path: None, **_state_of(entry.path)}
            else:
                status = entry.stat(follow_symlinks=False)
                state[entry.path] = (status.st_size, status.st_mtime_ns)
    return state
