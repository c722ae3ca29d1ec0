"""ttt's temporary files. They all lie in one folder, which is removed however ttt ends."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from ttt._processes.system import remove_if_ttt_is_killed
from ttt._processes.this_process import at_exit, once


@once
def own_folder() -> Path:
    folder = Path(mkdtemp(prefix="ttt-")).resolve()
    at_exit(lambda: shutil.rmtree(folder, ignore_errors=True))
    remove_if_ttt_is_killed(folder)
    return folder


def temporary_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="", dir=own_folder(), ignore_cleanup_errors=True)
