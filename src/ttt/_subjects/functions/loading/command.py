"""Loads a program that speaks the line protocol."""

import os
import re
import shutil
from pathlib import Path

from ttt._formats.files import digest
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_functions import UnseenSource
from ttt._subjects.finding import words_of_command
from ttt._subjects.functions.child import Launch
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.line_protocol import CommandRunner
from ttt._subjects.labels import label_of
from ttt._subjects.workspace.workspaces import Workspaces

_UNSEEN_ROLLS = (
    "ttt cannot see inside a program, so it has not ruled out that the program uses random "
    "numbers or the clock."
)
# A compiled program lists by name the functions that it takes from C's and C++'s libraries.
_GENERATOR = re.compile(
    rb"\0_?(s?rand(om|_r|_s)?|[sdl]rand48|arc4random\w*|_ZN\w*random_device\w*)\0"
)
_LARGEST_PROGRAM_READ = 2**26


def from_command(arguments: EngineArguments, text: str, game: Game) -> Engine:
    command = words_of_command(text)
    if arguments.options:
        raise BadInput("--cmd takes a command with its own arguments, and no --option.")
    identity = [text, [digest(path) for path in _own_files(command)]]
    label = label_of(arguments, text, identity, assumptions=(_UNSEEN_ROLLS,))
    scripts = [Path(word).absolute() for word in command[1:] if os.path.isfile(word)]
    launch = Launch(text, command, arguments.timeout, Workspaces(Path.cwd(), "other", scripts))
    obstacles = _generators_in(command)
    return Engine(label, game, launch, arguments.max_reruns, CommandRunner, obstacles=obstacles)


def _generators_in(command: list[str]) -> tuple[Obstacle, ...]:
    """An interpreter has generators of its own, which say nothing about the script that it runs."""
    program = Path(shutil.which(command[0]) or command[0])
    if _own_files(command) != [program] or program.stat().st_size > _LARGEST_PROGRAM_READ:
        return ()
    if len(command) > 1 and command[1].startswith("-"):
        return ()  # as in `/usr/bin/python -m engine`
    found = _GENERATOR.search(program.read_bytes())
    return (UnseenSource(f"the generator {found[1].decode()}()"),) if found else ()


def _own_files(command: list[str]) -> list[Path]:
    """The files that the command names, but for an interpreter, which may differ by machine."""
    program, *words = command
    is_interpreter = bool(words) and not os.path.dirname(program)
    named = words if is_interpreter else [shutil.which(program) or program, *words]
    return [Path(name) for name in named if os.path.isfile(name)]
