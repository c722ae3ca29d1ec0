"""Measures the memory of processes."""

import sys
from contextlib import suppress


def megabytes_of(pid: int, *, with_descendants: bool = True) -> float:
    """Resident memory. A process that has just ended counts for nothing."""
    import psutil  # slow to import, and a short run never gets here

    used = 0
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        descendants = process.children(recursive=True) if with_descendants else []
        for each in (process, *descendants):
            with suppress(psutil.Error):
                if descendants and sys.platform == "linux":
                    # Forks share most of their pages. This counts each page once in all.
                    used += each.memory_full_info().pss
                else:
                    used += each.memory_info().rss
    return used / 2**20
