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


def from_command(arguments: EngineArguments, text: str, game: Game) -> Engine:
    try:
        command = split_command(text)
    except ValueError as error:
        raise BadInput(f"--cmd cannot be read: {error}. Check its quotes.") from None
    if not command or arguments.options:
        raise BadInput("--cmd takes a command with its own arguments, and no --option.")
    files = [
        Path(word)
        for word in (shutil.which(command[0]) or "", *command[1:])
        if os.path.isfile(word)
    ]
    # An interpreter from PATH may differ between machines; the engine's own files may not.
    own = [
        path for path in files if path not in files[:1] or os.sep in command[0] or not command[1:]
    ]
    unseen = "ttt cannot see inside a program, so its random draws, if any, are not enumerated."
    label = label_of(arguments, text, [text, [digest(path) for path in own]], assumptions=(unseen,))
    return Engine(
        label, game, Launch(text, command, arguments.timeout), CommandRunner, arguments.max_reruns
    )
