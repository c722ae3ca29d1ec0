"""Times whole processes, children included."""

import ctypes
import os
import resource
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ENGINES = Path(__file__).parent.parent / "examples" / "engines"
_SET_CHILD_SUBREAPER = 36  # from <linux/prctl.h>


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def _processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def resident_bytes(pid):
    """With its descendants. A page that they share is counted once, where the system can tell."""
    total = 0
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                memory = each.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
    return total


def run(*arguments, exits=(0,), every=None):
    """Runs Python. With `every`, memory is sampled that often, which itself takes some time."""
    if sys.platform == "linux":  # or the time of a fork that outlives its parent would be lost
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    before, began, peak = _processor_seconds(), time.perf_counter(), 0
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while every and process.poll() is None:
        peak = max(peak, resident_bytes(process.pid))
        time.sleep(every)
    assert process.wait() in exits, arguments
    seconds = time.perf_counter() - began
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG) != (0, 0):
            pass
    return Cost(seconds, _processor_seconds() - before, peak / 2**20)


def median_of(repeats, *arguments):
    """The median time of several runs, and the memory of one more."""
    runs = [run(*arguments) for _ in range(repeats)]
    seconds, cpu, _ = map(statistics.median, zip(*runs, strict=True))
    return Cost(seconds, cpu, run(*arguments, every=0.01).megabytes)


def table(head, *rows):
    for row in (head, ["---", *["--:"] * (len(head) - 1)], *rows):
        print("| " + " | ".join(row) + " |")
    print()
