"""ttt's temporary files. Their folders are removed however ttt ends."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from ttt._processes.system import remove_if_ttt_is_killed
from ttt._processes.this_process import at_exit, once


def lasting_folder() -> Path:
    """A new one, which is removed when ttt ends."""
    folder = Path(mkdtemp(prefix="ttt-")).resolve()
    at_exit(lambda: shutil.rmtree(folder, ignore_errors=True))
    remove_if_ttt_is_killed(folder)
    return folder


own_folder = once(lasting_folder)


def temporary_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="", dir=own_folder(), ignore_cleanup_errors=True)
