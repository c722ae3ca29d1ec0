"""A display for tkinter that nobody sees."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ttt._model.errors import BadInput
from ttt._processes.process_tree import ProcessTree

_XVFB = ("-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset")


@contextmanager
def hidden_display() -> Iterator[dict[str, str]]:
    """Gives the environment for the program. Without Xvfb its windows are made transparent."""
    if sys.platform in ("win32", "darwin"):
        yield {}
    elif xvfb := shutil.which("Xvfb"):
        with ProcessTree([xvfb, *_XVFB], stdout=subprocess.PIPE) as server:
            assert server.leader.stdout
            with server.leader.stdout as output:
                number = output.readline().decode().strip()
            if not number:
                raise BadInput(
                    "Xvfb, which tkinter needs as its display, did not start. Try it alone."
                )
            try:
                yield {"DISPLAY": f":{number}", "TTT_OWN_DISPLAY": "1"}
            finally:
                server.leader.terminate()  # so that it removes its socket
                server.wait(2)
    elif os.environ.get("DISPLAY"):
        yield {}
    else:
        raise BadInput(
            "A tkinter program needs a display, and there is none. "
            "Install Xvfb (on Debian or Ubuntu: apt install xvfb), and ttt will use it."
        )
