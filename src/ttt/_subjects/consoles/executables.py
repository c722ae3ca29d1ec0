"""Prepares an executable or a command for the terminal, with `shim.c` loaded into it."""

import os
import shutil
from pathlib import Path

from ttt._processes.process_tree import run_to_end
from ttt._processes.shell import split_command
from ttt._subjects.consoles.building import COMPILER_SECONDS
from ttt._subjects.consoles.c import build_plainly
from ttt._subjects.consoles.terminal import Launch
from ttt._subjects.finding import Program
from ttt._subjects.runtimes import RUNTIMES

_SHIM_SOURCE = RUNTIMES / "c" / "shim.c"
_SHIM = "ttt-shim.so"
_NOT_WATCHED = (
    "ttt could not watch this program for random numbers, so its use of them was not ruled out."
)


def launch_of(program: Program, workshop: Path) -> Launch:
    """What is not known to be compiled may be an interpreter, which reads clocks for itself."""
    entry = program.entry
    if entry and program.kind == "c":
        entry = build_plainly(entry, program.folder, workshop)
    command = [str(entry)] if entry else _words_of(program.command)
    environment = _with_the_shim(workshop)
    if entry and _uses_libc(entry) and not _is_built_by_go(command[0]):
        environment["TTT_WATCH_CLOCKS"] = "1"
        return Launch(command, environment, failure_is_a_crash=False, needs_the_shim=True)
    can_load_it = bool(environment) and not _is_built_by_go(command[0])
    return Launch(command, environment, needs_the_shim=can_load_it, assumptions=(_NOT_WATCHED,))


def _words_of(command: str) -> list[str]:
    """Paths are made absolute, since it may not run in the current folder."""
    tool, *rest = split_command(command)
    program = os.path.abspath(found) if (found := shutil.which(tool)) else tool
    return [program, *(os.path.abspath(word) if os.path.exists(word) else word for word in rest)]


def _uses_libc(executable: Path) -> bool:
    content = executable.read_bytes()
    return content.startswith(b"\x7fELF") and b"libc.so" in content


def _with_the_shim(workshop: Path) -> dict[str, str]:
    """The environment that loads it. That is empty if it cannot be built."""
    compiler = shutil.which("cc")
    flags = ["-shared", "-fPIC", "-w", str(_SHIM_SOURCE), "-o", str(workshop / _SHIM), "-ldl"]
    if compiler is None or run_to_end([compiler, *flags], timeout=COMPILER_SECONDS).status != 0:
        return {}
    # LD_PRELOAD cannot hold a path with a space in it.
    folders = filter(None, (str(workshop), os.environ.get("LD_LIBRARY_PATH")))
    return {"LD_PRELOAD": _SHIM, "LD_LIBRARY_PATH": ":".join(folders)}


def _is_built_by_go(program: str) -> bool:
    """Such a program does without C's library, so there is nothing in it for the shim to see."""
    return os.access(program, os.R_OK) and b"Go build" in Path(program).read_bytes()
