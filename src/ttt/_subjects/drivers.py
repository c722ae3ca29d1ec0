"""Builds a whole program if need be, and gives it to the driver for its kind of screen."""

import hashlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.results import EngineLabel
from ttt._subjects import pages, windows
from ttt._subjects.consoles import c, waiting
from ttt._subjects.consoles.executables import launch_of
from ttt._subjects.consoles.hosted import Host, HostedScreen
from ttt._subjects.consoles.java import java_host
from ttt._subjects.consoles.prompts import literals_in
from ttt._subjects.consoles.terminal import TerminalScreen
from ttt._subjects.finding import Program, source_of, sources_of, with_imports
from ttt._subjects.host_process import host_command
from ttt._subjects.labels import label_of
from ttt._subjects.programs.screen import Screen
from ttt._subjects.runtimes.javascript import launching
from ttt._subjects.surroundings import workspaces_for

ONLY_LEGAL_MOVES = "The person makes only legal moves."


def _python_host(entry: Path, folder: Path, workshop: Path) -> Host:
    return Host(host_command("console_host"), forks=True)


def _node_host(entry: Path, folder: Path, workshop: Path) -> Host:
    return Host(*launching.console_host(with_imports(entry, folder)))


# Each takes the program's file, its folder, and an empty folder for what is built.
_HOSTS: dict[str, Callable[[Path, Path, Path], Host]] = {
    "python": _python_host,
    "c": c.c_host,
    "java": java_host,
    "node": _node_host,
}


def open_screen(program: Program, arguments: EngineArguments) -> Screen:
    """The caller closes it."""
    if program.kind == "page":
        return pages.open_page(str(program.entry or program.name), arguments)
    sources = sources_of(program)
    workspaces = workspaces_for(program.entry, program.folder, arguments, sources)
    if program.entry and program.kind in ("python", "java") and windows.toolkits_of(program.entry):
        return windows.open_window(program.entry, workspaces, arguments)
    literals = {literal for file in sources for literal in literals_in(source_of(file))}
    needs_a_terminal = program.kind == "c" and c.needs_a_terminal(sources)
    if program.entry and program.kind in _HOSTS and not needs_a_terminal:
        build = partial(_HOSTS[program.kind], program.entry, program.folder)
        return HostedScreen(build, workspaces, program.entry, literals, arguments)
    if not waiting.can_tell():
        raise BadInput(
            f"{program.name} cannot be played here: an executable or a --cmd needs Linux. "
            "Name its source, or run ttt under WSL or in a container."
        )
    return TerminalScreen(partial(launch_of, program), workspaces, literals, arguments)


def program_label(program: Program, arguments: EngineArguments, screen: Screen) -> EngineLabel:
    files = [*sources_of(program), *([program.entry] if program.entry else [])]
    content = b"".join(file.read_bytes() for file in dict.fromkeys(files))
    digest = hashlib.sha256(content).hexdigest() if files else ""
    assumptions = (ONLY_LEGAL_MOVES, *screen.assumptions)
    identity = [program.name, digest, arguments.menu]
    return label_of(
        arguments, program.name, identity, assumptions=assumptions, source_digest=digest
    )
