"""Loads a program that speaks the line protocol."""

import os
import shutil
from pathlib import Path

from ttt._formats.files import digest
from ttt._loading.labels import label_of
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._running.child import Launch
from ttt._running.engine import Engine
from ttt._running.runners import CommandRunner
from ttt._running.shell import split_command

_UNSEEN_ROLLS = "ttt cannot see inside a program, so any random numbers in it are not enumerated."


def from_command(arguments: EngineArguments, text: str, game: Game) -> Engine:
    try:
        command = split_command(text)
    except ValueError as error:
        raise BadInput(f"--cmd cannot be read: {error}. Check its quotes.") from None
    if not command or arguments.options:
        raise BadInput("--cmd takes a command with its own arguments, and no --option.")
    identity = [text, [digest(path) for path in _own_files(command)]]
    label = label_of(arguments, text, identity, assumptions=(_UNSEEN_ROLLS,))
    launch = Launch(text, command, arguments.timeout)
    return Engine(label, game, launch, CommandRunner, arguments.max_reruns)


def _own_files(command: list[str]) -> list[Path]:
    """The files that the command names, but for an interpreter, which may differ by machine."""
    program, *words = command
    is_interpreter = bool(words) and not os.path.dirname(program)
    named = words if is_interpreter else [shutil.which(program) or program, *words]
    return [Path(name) for name in named if os.path.isfile(name)]
