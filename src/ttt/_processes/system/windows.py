"""On Windows a process group is a job, which the system itself ends when ttt dies."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"  # also tells mypy to skip this file on other systems

import msvcrt
import os
import shutil
import subprocess
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import pywintypes
import win32api
import win32con
import win32job
import win32pipe

from ttt._processes.system.pipes import CHUNK_BYTES, Pipes
from ttt._processes.system.threaded_pipes import NamedPipe, ThreadedPipes

_STATUS_CONTROL_C_EXIT = 0xC000013A
_STATUS_NO_MEMORY = 0xC0000017
_FIRST_ERROR_STATUS = 0xC0000000
_DYING_SECONDS = 2

# The exit statuses of a process that was ended from outside, and so did not crash.
KILLED = (_STATUS_CONTROL_C_EXIT, _STATUS_NO_MEMORY)


class ProcessGroup:
    def __init__(self) -> None:
        self._job = win32job.CreateJobObject(None, "")
        kind = win32job.JobObjectExtendedLimitInformation
        limits = win32job.QueryInformationJobObject(self._job, kind)
        limits["BasicLimitInformation"]["LimitFlags"] = (
            win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | win32job.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION  # and show no dialog
        )
        win32job.SetInformationJobObject(self._job, kind, limits)

    def start(self, command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
        program, *arguments = command
        # It starts suspended, so that it has no child before it is in the job. In a group of its
        # own it does not hear the user's Ctrl-C, which would look like a crash.
        leader = subprocess.Popen(
            [shutil.which(program) or program, *arguments],
            creationflags=win32con.CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP,
            **options,
        )
        try:
            self.adopt(leader.pid)
            psutil.Process(leader.pid).resume()
        except BaseException:
            leader.kill()
            raise
        return leader

    def adopt(self, leader: int) -> None:
        """Take charge of a process that a library has started."""
        rights = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
        win32job.AssignProcessToJobObject(self._job, win32api.OpenProcess(rights, False, leader))

    def kill(self) -> None:
        """Safe from any thread."""
        win32job.TerminateJobObject(self._job, _STATUS_CONTROL_C_EXIT - 2**32)  # takes a signed int

    def close(self) -> None:
        """Wait until all are gone, since Windows cannot remove a folder that one still uses."""
        self.kill()
        deadline = time.monotonic() + _DYING_SECONDS
        while self._count_running() and time.monotonic() < deadline:
            time.sleep(0.002)

    def _count_running(self) -> int:
        kind = win32job.JobObjectBasicAccountingInformation
        return int(win32job.QueryInformationJobObject(self._job, kind)["ActiveProcesses"])


def remove_if_ttt_is_killed(folder: Path) -> None:
    """Nothing of ttt's outlives it here, so the folder is left to the system's own cleaning."""


def open_pipes(own_pipes: bool) -> Pipes:
    if not own_pipes:
        return ThreadedPipes(None)
    requests = _named_pipe(win32pipe.PIPE_ACCESS_OUTBOUND, child_mode=os.O_RDONLY)
    replies = _named_pipe(win32pipe.PIPE_ACCESS_INBOUND, child_mode=os.O_WRONLY)
    return ThreadedPipes((requests, replies))


def describe_status(status: int) -> str:
    if status >= _FIRST_ERROR_STATUS:
        return f"was stopped by Windows with code 0x{status:X}"
    return f"exited with status {status}"


def _named_pipe(direction: int, child_mode: int) -> NamedPipe:
    """Python and node can both open a pipe by its name, as they would a file."""
    name = rf"\\.\pipe\ttt-{uuid.uuid4().hex}"
    mode = win32pipe.PIPE_TYPE_BYTE | win32pipe.PIPE_REJECT_REMOTE_CLIENTS
    pipe = win32pipe.CreateNamedPipe(name, direction, mode, 1, CHUNK_BYTES, CHUNK_BYTES, 0, None)

    def connect() -> int:
        with suppress(pywintypes.error):  # the child has come and gone; what it wrote is there
            win32pipe.ConnectNamedPipe(pipe, None)
        return msvcrt.open_osfhandle(pipe.Detach(), os.O_NOINHERIT)

    def abandon() -> None:
        with suppress(OSError):  # the child did open it
            os.close(os.open(name, child_mode))

    return NamedPipe(name, connect, abandon)
