"""Tells whether a program in any language has looked for a file that its copy lacks.

A tripwire is a link in the place of such a file. It leads nowhere, so the program finds nothing.
But Linux notes the time at which a link was last followed. All tripwires lead through one more
link, the alarm, so that one look tells whether any was touched.
"""

import os
from contextlib import suppress
from pathlib import Path

LONG_AGO = (10**9, 10**9)  # two times, in seconds, for `os.utime`


class Tripwires:
    def __init__(self, folder: Path) -> None:
        """The alarm goes in this folder, which the program does not see."""
        self._alarm = folder / "alarm"
        self._laid: list[Path] = []
        self.do_work = False
        with suppress(OSError, NotImplementedError):
            for link in (folder / "trial", self._alarm):
                _link(link, folder / "no such folder" / "file")
            os.path.exists(folder / "trial")
            self.do_work = _was_followed(folder / "trial")

    def lay(self, place: Path) -> None:
        _link(place, self._alarm)
        self._laid.append(place)

    def touched(self) -> Path | None:
        """The first. If the program has since removed that one, it is the alarm itself."""
        if not _was_followed(self._alarm):
            return None
        return next(filter(_was_followed, self._laid), self._alarm)


def _link(link: Path, target: Path) -> None:
    link.symlink_to(target)
    os.utime(link, LONG_AGO, follow_symlinks=False)


def _was_followed(link: Path) -> bool:
    return link.is_symlink() and link.lstat().st_atime != LONG_AGO[0]
