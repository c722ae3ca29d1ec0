"""Says which file a path means in a copy: the private one if there is one, or else the user's.

The private files lie below a root, under their whole real paths. A real file is copied there when
it is about to be changed. When it is removed, a mark under `_REMOVED` says so.
`private_files.cjs` does the same for node.
"""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import PurePath

_REMOVED = ".ttt-removed"
_MARK = ".mark"
_DEVICES = ("/dev/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/proc", "/sys", "\\\\.")


class PrivateFiles:
    def __init__(self, root: str, shared: Sequence[str]) -> None:
        """The first of the `shared` folders is ttt's own, which has the roots of all copies."""
        self.root = root
        self._shared = tuple(os.path.join(folder, "") for folder in (*shared, *_DEVICES))
        # A fork still has paths that lead into its parent's copy.
        self._any_root = re.compile(re.escape(self._shared[0]) + r"\w+[\\/]copy(?![^\\/])")

    def mirrored(self, real: str) -> str:
        """On Windows the drive, such as `C:`, becomes a folder, whose name is in hexadecimal."""
        drive, rest = os.path.splitdrive(real)
        return self.root + (os.sep + drive.upper().encode().hex() if drive else "") + rest

    def private(self, real: str) -> str:
        return real if self.is_shared(real) else self.mirrored(real)

    def real(self, path: str) -> str:
        match = self._any_root.match(path)
        if match is None:
            return path
        below = path[match.end() :] or os.sep
        if drive := re.match(r"\\([0-9a-f]+)\b", below):
            return bytes.fromhex(drive[1]).decode() + (below[drive.end() :] or os.sep)
        return below

    def in_users_terms(self, text: str) -> str:
        paths = self._any_root.pattern + r"[\\/]\w*"
        return re.sub(paths, lambda match: self.real(match[0]), text)

    def is_shared(self, real: str) -> bool:
        return os.path.join(real, "").startswith(self._shared)

    def resolved(self, path: str, follow: bool = True) -> str:
        """The real path, with no link on the way. With `follow` it is no link itself either."""
        whole = self.real(os.path.abspath(path))
        folder, name = os.path.split(whole)
        if self.is_shared(whole):
            return whole
        if follow or not name:
            return self._without_links(whole)
        return os.path.join(self._without_links(folder), name)

    def for_reading(self, real: str) -> str:
        private = self.private(real)
        return private if os.path.lexists(private) or self._is_removed(real) else real

    def for_writing(self, real: str) -> str:
        private = self.private(real)
        if self.for_reading(real) == private:
            return private
        if os.path.exists(real) and not (os.path.isfile(real) or os.path.isdir(real)):
            return real  # a device, such as the null one
        if os.path.isdir(os.path.dirname(real)):
            os.makedirs(os.path.dirname(private), exist_ok=True)
        if os.path.isdir(real) and not os.path.islink(real):
            os.mkdir(private)
        elif os.path.lexists(real):
            shutil.copy2(real, private, follow_symlinks=False)
        return private

    def for_removing(self, real: str) -> str:
        """From now on only the private file counts. A folder is first copied whole."""
        private = self.for_writing(real)
        if private != real and os.path.lexists(real) and not self._is_removed(real):
            if os.path.isdir(private) and not os.path.islink(private):
                for name in self.names_in(real):
                    self.for_removing(os.path.join(real, name))
            os.makedirs(os.path.dirname(self._mark_of(real)), exist_ok=True)
            open(self._mark_of(real), "wb").close()
        return private

    def names_in(self, real: str) -> list[str]:
        """Those in the user's folder, in their order, and then those that were added."""
        place = self.for_reading(real)
        private_names = os.listdir(place)
        if place == real or self._is_removed(real) or not os.path.isdir(real):
            return private_names
        kept = [name for name in os.listdir(real) if not self._is_removed(os.path.join(real, name))]
        return [name for name in dict.fromkeys(kept + private_names) if name != _REMOVED]

    def _without_links(self, real: str) -> str:
        """A link may be among the private files, or among the user's."""
        real = self.real(os.path.realpath(self.mirrored(real)))
        return real if self.for_reading(real) != real else os.path.realpath(real)

    def _mark_of(self, real: str) -> str:
        return os.path.join(self.root, _REMOVED) + self.mirrored(real)[len(self.root) :] + _MARK

    def _is_removed(self, real: str) -> bool:
        if not os.path.isdir(os.path.join(self.root, _REMOVED)):
            return False
        paths = (real, *map(str, PurePath(real).parents))
        return any(os.path.exists(self._mark_of(path)) for path in paths)
