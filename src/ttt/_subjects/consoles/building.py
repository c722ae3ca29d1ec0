"""Builds a C or C++ program in a temporary place, and prepares others that need no building."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from ttt._formats.files import decode
from ttt._model.errors import BadInput
from ttt._processes.process_tree import Finished, run_to_end
from ttt._subjects.consoles.terminal import Launch
from ttt._subjects.runtimes import RUNTIMES
from ttt._subjects.workspace.workspace import ENTERING_IN_C

C_SUFFIXES = (".c",)
CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++")
HAS_MAIN = re.compile(r"^[\w \t]*\bmain\s*\(", re.MULTILINE)
COMPILER_SECONDS = 120
_SHIM_SOURCE = RUNTIMES / "c" / "shim.c"
_SHIM = "ttt-shim.so"
_MOST_ERROR_LINES = 20
_NOT_WATCHED = (
    "ttt could not watch this program for random numbers, so its use of them was not ruled out."
)


def find_tool(names: Sequence[str], advice: str) -> str:
    tool = next(filter(None, map(shutil.which, names)), None)
    if tool is None:
        raise BadInput(f"This program needs {names[0]}, which is not on PATH. {advice}")
    return tool


def does_not_compile(name: str, compiler: Finished) -> BadInput:
    said = "\n".join(compiler.output.strip().splitlines()[:_MOST_ERROR_LINES])
    said = said if compiler.status is not None else f"It took over {COMPILER_SECONDS} s."
    return BadInput(f"{name} does not compile:\n{said}\nCorrect it, and run ttt again.")


def build_c(entry: Path, files: Sequence[Path], workshop: Path) -> Launch:
    """The walk uses an optimised build. A failure must repeat in a plain one, as people make it."""
    is_c = entry.suffix in C_SUFFIXES
    names = ("cc", "gcc", "clang") if is_c else ("c++", "g++", "clang++")
    compiler = find_tool(names, "Install a compiler, or build it and give ttt the executable.")
    headers = sorted({file.parent for file in files if file.suffix in (".h", ".hpp")})

    def compile_to(name: str, sources: Sequence[Path], *flags: str) -> Finished:
        command = [compiler, *flags, *(f"-I{folder}" for folder in headers)]
        command += [os.path.join(".", os.path.relpath(file, entry.parent)) for file in sources]
        command += ["-o", str(workshop / name), "-lm", "-pthread"]
        return run_to_end(command, timeout=COMPILER_SECONDS, cwd=entry.parent)

    sources = [entry]
    built = compile_to("plain", sources, "-w")
    others = _other_sources(entry, files, C_SUFFIXES if is_c else CPP_SUFFIXES + C_SUFFIXES)
    if built.status != 0 and others:
        sources += others
        built = compile_to("plain", sources, "-w")
    if built.status != 0:
        raise does_not_compile(entry.name, built)
    # Optimising may break a program with these faults, which a plain build gets away with.
    strict = ("-Werror=return-type", "-Werror=uninitialized", "-fwrapv", "-fno-strict-aliasing")
    is_optimised = compile_to("quick", sources, "-O1", *strict, str(ENTERING_IN_C)).status == 0
    launch = of_command([str(workshop / ("quick" if is_optimised else "plain"))], workshop, True)
    return launch._replace(
        faithful_command=[str(workshop / "plain")], enters_by_itself=is_optimised
    )


def _other_sources(entry: Path, files: Sequence[Path], suffixes: tuple[str, ...]) -> list[Path]:
    texts = {file: decode(file.read_bytes()) for file in files if file.suffix in suffixes}
    included = set(re.findall(r'#\s*include\s*"(?:[^"]*/)?([^"]+)"', "\n".join(texts.values())))
    return [
        file
        for file, text in texts.items()
        if file != entry and not HAS_MAIN.search(text) and file.name not in included
    ]


def of_command(command: Sequence[str], workshop: Path, is_compiled: bool) -> Launch:
    """What is not known to be compiled may be an interpreter, which reads clocks for itself."""
    launch = Launch(command, _with_the_shim(workshop))
    if is_compiled:
        environment = {**launch.environment, "TTT_WATCH_CLOCKS": "1"}
        return Launch(command, environment, failure_is_a_crash=False, needs_the_shim=True)
    can_load_it = bool(launch.environment) and not _is_built_by_go(command[0])
    return launch._replace(needs_the_shim=can_load_it, assumptions=(_NOT_WATCHED,))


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


def of_executable(entry: Path, workshop: Path) -> Launch:
    content = entry.read_bytes()
    is_c = content.startswith(b"\x7fELF") and b"libc.so" in content
    return of_command([str(entry)], workshop, is_c and not _is_built_by_go(str(entry)))
