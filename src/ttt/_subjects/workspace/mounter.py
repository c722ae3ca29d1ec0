"""A process that mounts overlays for ttt, each set in a mount namespace of its own.

To make a namespace, a process must have one thread, and may have to give up its rights for good.
So ttt leaves that to this one. It needs only the standard library, and reads lines of JSON:

    {"layers": [...], ...}    mount this `overlay.Plan`. The reply is three descriptors, or null
    [4, 5, 6]                 close those, which ends the namespace once nothing runs in it
"""

import ctypes
import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path

# From <sched.h> and <sys/mount.h>.
_NEW_MOUNTS, _NEW_USER = 0x20000, 0x10000000
_READ_ONLY, _REMOUNT, _BIND, _RECURSIVE, _SLAVE = 0x1, 0x20, 0x1000, 0x4000, 0x80000
_LOCKED_FLAGS = 0x2 | 0x4 | 0x8  # nosuid, nodev and noexec, which a remount must repeat
_libc = ctypes.CDLL(None, use_errno=True)


def _check(status: int) -> None:
    if status != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def _mount(source: str, target: str, kind: str = "", flags: int = 0, options: str = "") -> None:
    names = map(os.fsencode, (source, target, kind))
    _check(_libc.mount(*names, ctypes.c_ulong(flags), options.encode()))


def _remount(point: str, flags: int) -> None:
    _mount("", point, flags=_REMOUNT | _BIND | flags | os.statvfs(point).f_flag & _LOCKED_FLAGS)


def _leave_the_real_mounts() -> None:
    """Anyone but root first needs a user namespace, in which to be the same user as before."""
    if _libc.unshare(_NEW_MOUNTS) != 0:
        user, group = os.geteuid(), os.getegid()
        _check(_libc.unshare(_NEW_USER | _NEW_MOUNTS))
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    _mount("", "/", flags=_RECURSIVE | _SLAVE)  # so that nothing mounted here shows outside


def _hold(folder: str, held: ExitStack) -> str:
    """A name for it that needs no quoting, and that no later mount can hide."""
    descriptor = os.open(folder, os.O_PATH)
    held.callback(os.close, descriptor)
    return f"/proc/self/fd/{descriptor}"


def _mount_all(
    layers: list[str], needed: list[str], read_only: list[str], shared: list[str]
) -> list[int]:
    """Gives the namespace, its root, and the folder in memory that takes what is written."""
    _check(_libc.unshare(_NEW_MOUNTS))
    with ExitStack() as held:
        for point in filter(os.path.exists, read_only):
            _remount(point, _READ_ONLY)
        real = {folder: _hold(folder, held) for folder in shared}
        _mount("ttt", shared[0], "tmpfs", options="mode=700,size=2g")
        memory = _hold(shared[0], held)
        # An overlay could not make these itself, if a folder on the way is another user's.
        for folder in (*layers, *needed):
            os.makedirs(f"{memory}/upper{folder}", exist_ok=True)
        for number, layer in enumerate(layers):
            try:
                _overlay(layer, f"{memory}/upper{layer}", f"{memory}/work-{number}")
            except OSError:  # it stays read-only
                if any(Path(folder).is_relative_to(layer) for folder in needed):
                    raise
        for folder in needed:  # an overlay stores a little when it first looks at one of these
            os.stat(folder)
        for folder in shared:
            _mount(real[folder], folder, flags=_BIND)
            _remount(folder, 0)
        return [os.open(path, os.O_RDONLY) for path in ("/proc/self/ns/mnt", "/", memory)]


def _overlay(layer: str, upper: str, work: str) -> None:
    os.mkdir(work)
    with ExitStack() as held:
        folders = f"lowerdir={_hold(layer, held)},upperdir={_hold(upper, held)},workdir={work}"
        _mount("ttt", layer, "overlay", options=f"{folders},userxattr")


def main() -> None:
    _leave_the_real_mounts()
    base = os.open("/proc/self/ns/mnt", os.O_RDONLY)
    for request in map(json.loads, sys.stdin):
        if isinstance(request, list):
            for descriptor in request:
                os.close(descriptor)
            continue
        try:
            reply = _mount_all(**request)
        except OSError:
            reply = None
        _check(_libc.setns(base, _NEW_MOUNTS))
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
