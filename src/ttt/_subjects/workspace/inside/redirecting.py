"""Sends each file operation of a Python process to the file that `PrivateFiles` names."""

import _io
import builtins
import genericpath
import io
import os
import re
import stat
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from functools import partial
from importlib import import_module
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from ttt._subjects.workspace.inside.private_files import PrivateFiles

Place = Callable[[str], str]  # from a real path to the file to use
_WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_SYSTEM = import_module(os.name)  # `import` calls on this module, and not on `os`
_ON_THE_LINK_ITSELF = re.compile("lstat|readlink|mkdir|remove|unlink|rmdir|rename|replace")
_DESCRIPTORS = {"src": "src_dir_fd", "dst": "dst_dir_fd", "path": "dir_fd"}


class _Redirector(threading.local):
    is_at_work = False  # in this thread. Its own calls must go to the files that they name

    def __init__(self, files: PrivateFiles, folders: dict[int, str]) -> None:
        self.files = files
        self.folders = folders  # the real path of each open one, by its descriptor

    def wrap(self, holders: list[Any], name: str, redirected: Callable[..., Any]) -> None:
        """`redirected` is given the real function, and then the arguments."""
        real = getattr(holders[0], name, None)
        if real is None:  # this system has no such thing
            return

        def call(*args: Any, **options: Any) -> Any:
            if self.is_at_work:
                return real(*args, **options)
            self.is_at_work = True
            try:
                return redirected(real, *args, **options)
            finally:
                self.is_at_work = False

        wrapper = staticmethod(call)  # a plain function would become a method if stored on a class
        for holder in holders:
            setattr(holder, name, wrapper)
        for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            if real in able:
                able.add(wrapper)

    def real_path(self, path: Any, folder: int | None = None, follow: bool = True) -> str:
        inside = "" if folder is None else self.folders[folder]
        return self.files.resolved(os.path.join(inside, os.fsdecode(path)), follow)

    def with_paths(
        self, places: dict[str, Place | None], real: Any, /, *args: Any, **options: Any
    ) -> Any:
        """`places` has the function's first parameters, in order, by their names."""
        follow = options.get("follow_symlinks", not _ON_THE_LINK_ITSELF.fullmatch(real.__name__))
        options |= zip(places, args, strict=False)
        paths = [options.pop(name) for name in places]
        for number, (name, place) in enumerate(places.items()):
            if place and _is_a_path(paths[number]):
                folder = options.pop(_DESCRIPTORS.get(name, ""), None)
                paths[number] = place(self.real_path(paths[number], folder, follow))
        return real(*paths, *args[len(places) :], **options)

    def open(self, real: Any, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if opener := options.get("opener"):
            options["opener"] = partial(self._as_the_engine, opener)
        elif _is_a_path(file):
            file = self._place(self.real_path(file), is_written=bool(set(mode) & set("wax+")))
        return real(file, mode, *args, **options)

    def open_descriptor(
        self, real: Any, path: Any, flags: int, mode: int = 0o777, *, dir_fd: int | None = None
    ) -> int:
        real_path = self.real_path(path, dir_fd)
        descriptor: int = real(self._place(real_path, bool(flags & _WRITING_FLAGS)), flags, mode)
        self.folders[descriptor] = real_path
        return descriptor

    def connect(self, real: Any, database: Any, *args: Any, **options: Any) -> Any:
        """For SQLite, whose names may also be ":memory:", or such as "file:scores.db?mode=ro"."""
        name = os.fsdecode(database)
        if not (options.get("uri") and name.startswith("file:")):
            return real(self._database(name), *args, **options)
        address = urlsplit(name)
        path = re.sub(r"^/(?=\w:)", "", unquote(address.path))  # a drive has no slash before it
        return real(f"file:{quote(self._database(path))}?{address.query}", *args, **options)

    def open_dbm(self, real: Any, name: Any, *args: Any) -> Any:
        """For `shelve`. Its library, which is in C, adds one of these endings to the name."""
        for ending in (".db", ".dir", ".pag"):
            self._database(os.fsdecode(name) + ending)
        return real(self._database(os.fsdecode(name)), *args)

    def listdir(self, real: Any, path: Any = None) -> list[Any]:
        folder = self.folders[path] if isinstance(path, int) else self.real_path(path or ".")
        names = self.files.names_in(folder)
        return [os.fsencode(name) for name in names] if isinstance(path, bytes) else names

    def scandir(self, real: Any, path: Any = None) -> "_Entries":
        return _Entries(_Entry(path or ".", name) for name in self.listdir(real, path))

    def refuse_other_writes(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Such as by `io.FileIO`, a class in C that cannot be wrapped."""
        if event != "open" or self.is_at_work or not _is_a_path(arguments[0]):
            return
        path = os.path.abspath(os.fsdecode(arguments[0]))
        is_private = self.files.is_shared(path) or path == os.devnull
        if arguments[2] & _WRITING_FLAGS and not is_private:
            raise PermissionError(13, "Permission denied, since ttt cannot keep it private", path)

    def _as_the_engine(self, opener: Callable[..., int], *args: Any) -> int:
        """An opener is the engine's own code, so its call of `os.open` is redirected."""
        self.is_at_work = False
        try:
            return opener(*args)
        finally:
            self.is_at_work = True

    def _database(self, name: str) -> str:
        return name if name in ("", ":memory:") else self.files.for_writing(self.real_path(name))

    def _place(self, real: str, is_written: bool) -> str:
        return self.files.for_writing(real) if is_written else self.files.for_reading(real)


class _Entry:
    """As `os.DirEntry`, which cannot be made from Python."""

    def __init__(self, folder: Any, name: Any) -> None:
        self.name = name
        self._folder = folder if isinstance(folder, int) else None
        self.path = name if isinstance(folder, int) else os.path.join(folder, name)

    def __fspath__(self) -> Any:
        return self.path

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self.path, dir_fd=self._folder, follow_symlinks=follow_symlinks)

    def inode(self) -> int:
        return self.stat(follow_symlinks=False).st_ino

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(stat.S_ISDIR, follow_symlinks)

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(stat.S_ISREG, follow_symlinks)

    def is_symlink(self) -> bool:
        return self._is(stat.S_ISLNK, follow=False)

    def is_junction(self) -> bool:
        return False

    def _is(self, is_of_kind: Callable[[int], bool], follow: bool) -> bool:
        try:
            return is_of_kind(self.stat(follow_symlinks=follow).st_mode)
        except OSError:
            return False


class _Entries(Iterator[_Entry], AbstractContextManager["_Entries"]):
    """As what `os.scandir` gives."""

    def __init__(self, entries: Iterator[_Entry]) -> None:
        self._entries = entries

    def __next__(self) -> _Entry:
        return next(self._entries)

    def close(self, *_: object) -> None:
        self._entries = iter(())

    __exit__ = close


def _is_a_path(value: Any) -> bool:
    return isinstance(value, str | bytes | os.PathLike) and bool(os.fspath(value))


def install(files: PrivateFiles) -> None:
    redirector = _Redirector(files, {})
    read, write, remove = files.for_reading, files.for_writing, files.for_removing
    parameters: dict[str, dict[str, Place | None]] = {
        "stat lstat access readlink statvfs getxattr listxattr": {"path": read},
        "chdir mkdir mkfifo chmod chown utime truncate setxattr removexattr": {"path": write},
        "remove unlink rmdir": {"path": remove},
        "rename replace": {"src": remove, "dst": remove},
        "link": {"src": write, "dst": write},
        "symlink": {"src": None, "dst": write},
    }
    for names, places in parameters.items():
        for name in names.split():
            redirector.wrap([os, _SYSTEM], name, partial(redirector.with_paths, places))
    redirector.wrap([io, _io, builtins], "open", redirector.open)
    redirector.wrap([os, _SYSTEM], "open", redirector.open_descriptor)
    redirector.wrap([os, _SYSTEM], "listdir", redirector.listdir)
    redirector.wrap([os, _SYSTEM], "scandir", redirector.scandir)
    with suppress(ImportError):  # Python can be built without it
        sqlite = [import_module(name) for name in ("sqlite3", "sqlite3.dbapi2")]
        redirector.wrap(sqlite, "connect", redirector.connect)
    for name in ("dbm.ndbm", "dbm.gnu"):
        with suppress(ImportError):
            redirector.wrap([import_module(name)], "open", redirector.open_dbm)
    if sys.platform == "win32":  # there Python has these in C
        for name in {"exists", "lexists", "isdir", "isfile", "islink"} & set(vars(genericpath)):
            setattr(os.path, name, getattr(genericpath, name))
        copying = partial(redirector.with_paths, {"src": read, "dst": write})
        redirector.wrap([import_module("_winapi")], "CopyFile2", copying)
    sys.addaudithook(redirector.refuse_other_writes)
