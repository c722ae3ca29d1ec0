"""Measures the memory of processes."""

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
                used += each.memory_info().rss
    return used / 2**20
