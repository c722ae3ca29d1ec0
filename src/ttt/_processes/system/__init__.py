"""All that differs between Windows and other systems when ttt starts a process.

A `ProcessGroup` is a process with all that it starts. `open_pipes` gives the means to talk to one.
"""

import sys

if sys.platform == "win32":
    from ttt._processes.system.windows import (
        KILLED,
        ProcessGroup,
        describe_status,
        open_pipes,
        remove_if_ttt_is_killed,
    )
else:
    from ttt._processes.system.posix import (
        KILLED,
        ProcessGroup,
        describe_status,
        open_pipes,
        remove_if_ttt_is_killed,
    )

__all__ = ["KILLED", "ProcessGroup", "describe_status", "open_pipes", "remove_if_ttt_is_killed"]
