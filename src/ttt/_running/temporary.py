"""ttt's temporary files. They all lie in one folder, which is removed however ttt ends."""

import atexit
from pathlib import Path
from tempfile import TemporaryDirectory

from ttt._running.system import remove_if_ttt_is_killed
from ttt._running.this_process import once


@once
def own_folder() -> Path:
    temporary = TemporaryDirectory(prefix="ttt-", ignore_cleanup_errors=True)
    atexit.register(temporary.cleanup)
    folder = Path(temporary.name).resolve()
    remove_if_ttt_is_killed(folder)
    return folder


def temporary_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="", dir=own_folder(), ignore_cleanup_errors=True)
