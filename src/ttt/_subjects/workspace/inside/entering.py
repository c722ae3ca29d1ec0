"""Takes a Python process into its workspace, and a fork of it on into one of its own."""

import json
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple, Self

from ttt._subjects.workspace.inside.private_files import PrivateFiles

if sys.platform != "win32":
    import ctypes
    import fcntl

    _libc = ctypes.CDLL(None, use_errno=True)

VARIABLE = "TTT_WORKSPACE"  # holds the entrance of a process that ttt has just started


class Entrance(NamedTuple):
    folder: str  # to start in
    # Of an overlay: the files in /proc that stand for its namespaces.
    mounts: str = ""
    users: str = ""
    # Of a copy:
    copy: str = ""  # its root
    shared: Sequence[str] = ()  # folders that are not copied, since writes there are real
    environment: Mapping[str, str] = MappingProxyType({})

    def as_text(self) -> str:
        return json.dumps(self._asdict(), default=dict)

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls(**json.loads(text))


_copy: PrivateFiles | None = None  # the one that this process is in


def enter() -> None:
    """Call it before any of the engine runs, while there is only one thread."""
    global _copy
    entrance = Entrance.from_text(os.environ[VARIABLE])
    if entrance.copy:
        from ttt._subjects.workspace.inside import redirecting  # an overlay can do without

        _copy = PrivateFiles(entrance.copy, entrance.shared)
        redirecting.install(_copy)
    _join(entrance.users)
    _arrive(entrance, entrance.folder)


def move_on(entrance_text: str) -> None:
    """For a fork. Its open files are opened again, since it would share them with its parent."""
    entrance = Entrance.from_text(entrance_text)
    folder = os.getcwd()
    open_files = {descriptor: _path_of(descriptor) for descriptor in _open_files()}
    if _copy:
        _copy.root = entrance.copy
        os.environ[VARIABLE] = entrance_text
    _arrive(entrance, folder)
    for descriptor, path in open_files.items():
        _open_again(descriptor, path)


def can_move_on() -> bool:
    """Not with a file open that has no name, or that it both reads and writes, as a database."""
    return hasattr(os, "fork") and all(
        os.fstat(descriptor).st_nlink > 0 and not _flags_of(descriptor) & os.O_RDWR
        for descriptor in _open_files()
    )


def place_of(path: str) -> str:
    """The name that one of the user's files has in the workspace that VARIABLE names."""
    entrance = Entrance.from_text(os.environ[VARIABLE])
    if not entrance.copy:
        return path
    files = PrivateFiles(entrance.copy, entrance.shared)
    return files.private(files.resolved(path, follow=False))


def in_users_terms(text: str) -> str:
    return _copy.in_users_terms(text) if _copy else text


def _arrive(entrance: Entrance, folder: str) -> None:
    _join(entrance.mounts)
    os.environ.update(entrance.environment)
    os.chdir(folder)


def _join(namespace: str) -> None:
    if namespace:
        descriptor = os.open(namespace, os.O_RDONLY)
        status = _libc.setns(descriptor, 0)
        os.close(descriptor)
        if status != 0:
            raise OSError(ctypes.get_errno(), "ttt cannot enter its workspace")


def _open_files() -> Iterator[int]:
    for descriptor in map(int, os.listdir("/dev/fd")):
        if os.path.isfile(descriptor):
            yield descriptor


def _flags_of(descriptor: int) -> int:
    return fcntl.fcntl(descriptor, fcntl.F_GETFL)


def _path_of(descriptor: int) -> str:
    if sys.platform == "darwin":
        return os.fsdecode(fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024)).rstrip(b"\0"))
    return os.readlink(f"/proc/self/fd/{descriptor}")


def _open_again(descriptor: int, path: str) -> None:
    again = os.open(path, _flags_of(descriptor) & (os.O_WRONLY | os.O_APPEND))
    os.lseek(again, os.lseek(descriptor, 0, os.SEEK_CUR), os.SEEK_SET)
    os.dup2(again, descriptor, inheritable=os.get_inheritable(descriptor))
    os.close(again)
