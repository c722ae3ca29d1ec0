"""A workspace where there is no overlay: a copy of the files that are nearest to the engine.

Python and node find the user's other files from there, through `inside/`. For any other program,
`tripwires.py` tells whether it looked for one.
"""

import os
import shutil
import site
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from ttt._model.errors import GaveUp
from ttt._processes import folders
from ttt._processes.temporary import own_folder, temporary_folder
from ttt._subjects.workspace.inside.entering import VARIABLE, Entrance
from ttt._subjects.workspace.inside.private_files import PrivateFiles
from ttt._subjects.workspace.named_files import paths_named_in
from ttt._subjects.workspace.tripwires import LONG_AGO, Tripwires
from ttt._subjects.workspace.workspace import Language, Start, Workspace

_FOR_NODE = Path(__file__).parent / "inside" / "redirecting.cjs"


def files_to_copy(folder: Path, own_files: Sequence[Path]) -> list[Path]:
    """The engine's own, those that it names, the rest of its folder, and the folders it names."""
    named = paths_named_in(own_files, [folder, folder.parent, Path.home()])
    around = dict.fromkeys([*(file.parent for file in own_files), folder, *named])
    nearest = (file for each in around for file in folders.nearest_first(each, whole=True))
    wanted = chain(filter(os.path.isfile, named), nearest)
    files = [*own_files, *folders.within(wanted, folders.MOST_FILES, folders.MOST_MEGABYTES)]
    resolved = dict.fromkeys(file.parent.resolve() / file.name for file in files)
    return [file for file in resolved if own_folder() not in file.parents]


class Copy(Workspace):
    def __init__(
        self, folder: Path, language: Language, files: Sequence[Path], shared: list[str]
    ) -> None:
        temporary = temporary_folder()
        weakref.finalize(self, temporary.cleanup)
        root = Path(temporary.name, "copy")
        self._files = PrivateFiles(str(root), shared)
        self._links: set[Path] = set()  # ttt's own, in the place of what was not copied
        tripwires = Tripwires(root.parent) if language == "other" else None
        self._tripwires = tripwires if tripwires and tripwires.do_work else None
        # An empty home folder is safe only if ttt fills it, or can tell what is missed there.
        sees_misses = language != "other" or self._tripwires is not None
        entrance = Entrance(
            str(self.place_of(folder)),
            copy=str(root),
            shared=shared,
            environment=self._environment(folder) if sees_misses else {},
        )
        super().__init__(root, folder, language, entrance)
        for each in (folder, Path.home(), Path(tempfile.gettempdir())):
            self.place_of(each.resolve()).mkdir(parents=True, exist_ok=True)
        root.mkdir(exist_ok=True)
        for file in files:
            self._copy(file)
        copied = {root, *root.rglob("*")}
        for copied_folder in filter(Path.is_dir, copied):
            if self._tripwires:
                self._link_the_rest(copied_folder, copied, self._tripwires)
            os.utime(copied_folder, LONG_AGO)  # so that any change shows, however soon it comes
        self._as_copied = {str(path): _state_of(path) for path in copied}

    def place_of(self, path: Path) -> Path:
        return Path(self._files.private(str(path)))

    def in_users_terms(self, text: str) -> str:
        in_the_folder = super().in_users_terms(text).replace(f"{self._folder}{os.sep}", "")
        return self._files.in_users_terms(in_the_folder)

    def require_nothing_missed(self) -> None:
        if self._tripwires and (missed := self._tripwires.touched()):
            raise GaveUp(
                f"It looked for {self._files.real(str(missed))}, which is not in the copy that "
                "ttt runs it in on this system. Put the program and its files in a folder of "
                f"their own, with at most {folders.MOST_FILES} files and "
                f"{folders.MOST_MEGABYTES} MB."
            )

    def _environment(self, folder: Path) -> dict[str, str]:
        home = str(self.place_of(Path.home().resolve()))
        temporary = str(self.place_of(Path(tempfile.gettempdir()).resolve()))
        return {
            **dict.fromkeys(("HOME", "USERPROFILE"), home),
            **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), temporary),
            "PWD": str(self.place_of(folder)),
            "PYTHONUSERBASE": site.getuserbase(),  # so that a Python still finds its packages
        }

    def _copy(self, file: Path) -> None:
        place = self.place_of(file)
        if place != file:
            with suppress(OSError):  # what ttt cannot read, the program could not read either
                place.parent.mkdir(parents=True, exist_ok=True)
                if file.is_dir():
                    place.mkdir()
                else:
                    shutil.copy2(file, place)

    def _link_the_rest(self, copied_folder: Path, copied: set[Path], tripwires: Tripwires) -> None:
        for real in folders.entries_of(Path(self._files.real(str(copied_folder)))):
            link = copied_folder / real.name
            if real.name == "__pycache__" or os.path.lexists(link):
                continue
            if folders.holds_libraries(real) or self.place_of(real) == real:
                link.symlink_to(real)
            elif os.path.islink(real) and (target := self._place_of_target(real)) in copied:
                link.symlink_to(target)
            else:
                tripwires.lay(link)
            self._links.add(link)

    def _place_of_target(self, link: Path) -> Path:
        return self.place_of(Path(os.path.realpath(link)))

    def _start_inside(self, command: Sequence[str], enters_by_itself: bool) -> Start:
        program, *words = command
        if self._language == "node":  # it keeps the real paths, by which it finds its modules
            command = [program, "--require", str(_FOR_NODE), *words]
        else:
            program = os.path.join(self._folder, program) if os.path.dirname(program) else program
            command = [self._copy_of(word) for word in (program, *words)]
        environment = {**self.entrance.environment, VARIABLE: self.entrance.as_text()}
        return Start(command, Path(self.entrance.folder), environment)

    def _copy_of(self, word: str) -> str:
        """The word itself, unless it is the full path of a file that was copied."""
        if os.path.isabs(word) and os.path.isfile(word):
            place = str(self.place_of(Path(word).parent.resolve() / Path(word).name))
            return place if place in self._as_copied else word
        return word

    def _touched(self) -> Iterator[Path]:
        for path, as_copied in self._as_copied.items():
            if _state_of(path) != as_copied:
                found = [Path(path), *self._new_in(Path(path))]
                yield from (each.relative_to(self._root) for each in found if each != self._root)

    def _new_in(self, folder: Path) -> Iterator[Path]:
        for path in [] if folder.is_symlink() else folders.entries_of(folder):
            is_our_link = path in self._links and path.is_symlink()
            if str(path) not in self._as_copied and not is_our_link:
                yield path
                yield from self._new_in(path)

    def _real(self, below_root: Path) -> Path:
        return Path(self._files.real(str(self._root / below_root)))

    def _below_root(self, real: Path) -> Path:
        return Path(self._files.mirrored(str(real))).relative_to(self._root)


def _state_of(path: str | Path) -> tuple[int, ...] | None:
    try:
        status = os.lstat(path)
    except OSError:
        return None
    return status.st_mode, status.st_ino, status.st_size, status.st_mtime_ns
