"""A workspace on Linux: every file keeps its name, and the system keeps what is written apart."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import psutil

from ttt._processes import memory
from ttt._processes.folders import entries_of
from ttt._processes.process_tree import cannot_run, run_to_end
from ttt._processes.this_process import at_exit, once
from ttt._subjects.workspace.inside.entering import Entrance
from ttt._subjects.workspace.workspace import Language, Start, Workspace

_DEVICES = (Path("/dev"), Path("/proc"), Path("/sys"))  # these are left as they are
_X11_SOCKETS = "/tmp/.X11-unix"  # no socket can be reached through an overlay
_SECONDS_FOR_A_TRIAL = 60


class Plan(NamedTuple):
    layers: list[str]  # the folders to lay an overlay on
    needed: list[str]  # folders that must lie in one
    read_only: list[str]  # mounts, so that what no overlay covers cannot be changed either
    shared: list[str]  # folders that stay real. The first is ttt's own


def plan_for(folder: Path, shared: list[str]) -> Plan | None:
    """None if no overlay could take what is written in this folder, or in the home folder."""
    if sys.platform != "linux" or not shutil.which("nsenter"):
        return None
    mounts = {Path(each.mountpoint): each for each in psutil.disk_partitions(all=True)}
    needed = [each.resolve() for each in (folder, Path.home()) if each.is_dir()]
    temporary = Path(tempfile.gettempdir()).resolve()
    layers = list(_layers_in(Path("/"), mounts, [*needed, temporary]))
    if not all(_lies_in(each, layers) for each in needed) or _is_shared_with_a_group(folder):
        return None
    needed += [temporary] if _lies_in(temporary, layers) else []
    read_only = [
        mount.mountpoint
        for point, mount in mounts.items()
        if "rw" in mount.opts.split(",") and mount.fstype != "autofs"
        if not _lies_in(point, _DEVICES)
    ]
    sockets = [_X11_SOCKETS] if os.path.isdir(_X11_SOCKETS) else []
    return Plan([*map(str, layers)], [*map(str, needed)], read_only, [*shared, *sockets])


def _layers_in(folder: Path, mounts: Collection[Path], wanted: Sequence[Path]) -> Iterator[Path]:
    """Only a folder with no mount below it can take an overlay."""
    if not any(folder in mount.parents for mount in mounts):
        yield folder
    elif any(folder in each.parents for each in wanted):
        for child in entries_of(folder):
            is_for_sockets = child == Path("/run") and not any(_lies_in(w, [child]) for w in wanted)
            if _is_a_real_folder(child) and child not in _DEVICES and not is_for_sockets:
                yield from _layers_in(child, mounts, wanted)


def _lies_in(path: Path, folders: Collection[Path]) -> bool:
    return any(map(path.is_relative_to, folders))


def _is_a_real_folder(path: str | Path) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)


def _is_shared_with_a_group(folder: Path) -> bool:
    """But for root's, an overlay can change only files of the user's own and of their group."""
    status, ours = folder.stat(), (os.geteuid(), os.getegid())
    return ours[0] != 0 and (status.st_uid, status.st_gid) != ours and os.access(folder, os.W_OK)


class _Mounter:
    """ttt's end of `mounter.py`, which lives until its input ends."""

    def __init__(self) -> None:
        self.is_usable: bool | None = None  # until one overlay has been tried
        self.nsenter = str(shutil.which("nsenter"))
        self._lock = Lock()
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", str(Path(__file__).with_name("mounter.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,  # out of reach of Ctrl-C
        )
        self.in_proc = Path(f"/proc/{self._process.pid}")
        at_exit(self._end)

    def mount(self, plan: Plan) -> list[int] | None:
        assert self._process.stdout
        with self._lock:
            self.send(plan._asdict())
            reply: list[int] | None = json.loads(self._process.stdout.readline() or "null")
        return reply

    def send(self, request: object) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # it has ended, since this system allows no namespace
            self._process.stdin.write(json.dumps(request).encode() + b"\n")

    def _end(self) -> None:
        with self._process:
            self._process.kill()


_mounter = once(_Mounter)


def mounted(plan: Plan, folder: Path, language: Language) -> Workspace | None:
    """None where the system does not allow it."""
    mounter = _mounter()
    descriptors = None if mounter.is_usable is False else mounter.mount(plan)
    if descriptors is None:
        return None
    overlay = _Overlay(mounter, descriptors, folder, language)
    if mounter.is_usable is None:
        trial = run_to_end([*overlay.nsenter, "true"], timeout=_SECONDS_FOR_A_TRIAL)
        mounter.is_usable = trial.status == 0
    return overlay if mounter.is_usable else None


class _Overlay(Workspace):
    def __init__(
        self, mounter: _Mounter, descriptors: list[int], folder: Path, language: Language
    ) -> None:
        weakref.finalize(self, mounter.send, descriptors)
        namespace, root, written = (mounter.in_proc / f"fd/{each}" for each in descriptors)
        users = mounter.in_proc / "ns/user"
        entrance = Entrance(str(folder), mounts=str(namespace))
        self.nsenter = [mounter.nsenter, f"--mount={namespace}", f"--wd={root}{folder}"]
        if not users.samefile("/proc/self/ns/user"):
            entrance = entrance._replace(users=str(users))
            self.nsenter += [f"--user={users}", "--preserve-credentials"]
        super().__init__(root, folder, language, entrance)
        self._written = written
        self._free_files_at_first = os.statvfs(written).f_ffree
        memory.folders.add(written)
        weakref.finalize(self, memory.folders.discard, written)

    def _start_inside(self, command: Sequence[str], enters_by_itself: bool) -> Start:
        environment = {"PWD": str(self._folder)}
        if enters_by_itself:
            environment |= {"TTT_USERS": self.entrance.users, "TTT_MOUNTS": self.entrance.mounts}
            return Start(command, self._folder, environment)
        program = command[0]
        path = self._folder / program if os.path.dirname(program) else program
        if shutil.which(path) is None:  # or it would seem that the program itself had failed
            raise cannot_run(program, "there is no such program")
        return Start([*self.nsenter, "--", *command], self._folder, environment)

    def _touched(self) -> Iterator[Path]:
        if os.statvfs(self._written).f_ffree != self._free_files_at_first:  # much quicker to ask
            yield from (self._below_root(Path(real)) for real in self._touched_in("/"))

    def _touched_in(self, folder: str) -> Iterator[str | Path]:
        """The upper layer has an entry for each. One may hide a whole folder of the user's."""
        for entry in list(os.scandir(f"{self._written}/upper{folder}")):
            real = folder + entry.name
            is_a_folder = entry.is_dir(follow_symlinks=False)
            if is_a_folder:
                yield from self._touched_in(f"{real}/")
            if not _is_a_real_folder(real):
                yield real
            elif not is_a_folder or "user.overlay.opaque" in os.listxattr(entry):
                yield real
                yield from Path(real).rglob("*")
