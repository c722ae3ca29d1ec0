"""Helpers for the tests of the workspace."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ttt._processes.process_tree import run_to_end
from ttt._subjects.workspace.workspaces import Workspaces

OLD_FILES = {
    **dict.fromkeys(["a.txt", "b.txt", "c.txt", "deep/er/d.txt", "other/e.txt"], "old"),
    "gone/deep/f.txt": "old",
    "helper.py": "WORD = 'imported'",
    "table.json": "[4]",
}
_ENTERS_AND_RUNS = (
    "import runpy, sys; from ttt._subjects.workspace.inside import entering; entering.enter(); "
    "del sys.argv[0]; runpy.run_path(entering.place_of(sys.argv[0]))"
)


def require_overlays():
    """A container may forbid them, and nothing can be installed to change that."""
    trial = ["unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "trial", "/mnt"]
    if not shutil.which("unshare") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("this system allows no overlay")
    assert Workspaces(Path.home(), "other").take().entrance.mounts


def forbid_overlays(monkeypatch, folder):
    """Here, and in any ttt that the test starts."""
    lay_out(folder, {"nsenter": "#!/bin/sh\nexit 1\n"}).joinpath("nsenter").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    monkeypatch.setattr("ttt._subjects.workspace.overlay.mounted", lambda *_: None)


def digest_of(top):
    """Of every name, kind, mode, time and content below it."""
    digest = hashlib.sha256()
    for path in sorted(top.rglob("*")):
        status = path.lstat()
        digest.update(repr((str(path), status.st_mode, status.st_mtime_ns)).encode())
        digest.update(path.read_bytes() if path.is_file() else b"")
    return digest.hexdigest()


def lay_out(top, files):
    for name, text in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(text, encoding="utf-8")
    return top


def run_in(workspace, *command):
    """What it prints. A Python file is run as the hosts run one."""
    words = [str(word) for word in command]
    if words[0].endswith(".py"):
        words = [sys.executable, "-c", _ENTERS_AND_RUNS, *words]
    words, cwd, env = workspace.start(words)
    status, output = run_to_end(words, timeout=120, cwd=cwd, env=env)
    assert status == 0, f"it ended with {status}: {output}"
    return output
