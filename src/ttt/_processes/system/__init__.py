"""All that differs between Windows and other systems when ttt starts a process.

A `ProcessGroup` is a process with all that it starts. `open_pipes` gives the means to talk to one.
"""

import sys
from collections.abc import Callable

from ttt._processes.system.pipes import Pipes

if sys.platform == "win32":
    from ttt._processes.system import windows as native
else:
    from ttt._processes.system import posix as native

KILLED = native.KILLED
ProcessGroup = native.ProcessGroup
describe_status = native.describe_status
open_pipes: Callable[[bool], Pipes] = native.open_pipes
remove_if_ttt_is_killed = native.remove_if_ttt_is_killed
