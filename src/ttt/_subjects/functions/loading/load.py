"""Turns what the user named into a function that can be started as often as the checks need."""

import os
import re
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from ttt._model.arguments import Calling, EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._subjects.finding import is_address, kind_of
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.loading.built_in import BUILT_IN, from_built_in, from_stored_file
from ttt._subjects.functions.loading.command import from_command
from ttt._subjects.functions.loading.python_callable import from_callable

SOURCE_FILE = re.compile(r"(.+\.(?:pyw?|ipynb|[cm]?js))(?::([\w$.]+))?", re.IGNORECASE | re.DOTALL)
_MODULE = re.compile(r"([^\W\d][\w.]*):([\w.]+)")


def load(arguments: EngineArguments, game: Game | None = None) -> Engine:
    """With no game given, a stored file plays its own, and any other engine 3x3:3."""
    arguments.check()
    target = "minimax" if arguments.engine is None else arguments.engine
    chosen = game or Game()
    if isinstance(target, str) and arguments.cmd is None and target not in BUILT_IN:
        if match := SOURCE_FILE.fullmatch(target):
            return _from_source(arguments, chosen, match, is_file=True)
        if not os.path.lexists(target) and (match := _MODULE.fullmatch(target)):
            return _from_source(arguments, chosen, match, is_file=False)
        _refuse_a_whole_program(target)
    if arguments.calling != Calling():
        raise BadInput("Flags that say how to call an engine are for Python and JavaScript files.")
    if arguments.cmd is not None:
        return from_command(arguments, arguments.cmd, chosen)
    if callable(target):
        return from_callable(arguments, target, chosen)
    if not isinstance(target, str):
        raise BadInput(f"An engine is a function or a string, not {type(target).__name__}.")
    if target in BUILT_IN:
        return from_built_in(arguments, target, chosen)
    return from_stored_file(arguments, target, game)


def load_first(candidates: Sequence[EngineArguments], game: Game | None) -> Engine:
    """A folder has several files to try. If none loads, the error is that of the first."""
    errors = []
    for arguments in candidates:
        try:
            return load(arguments, game)
        except BadInput as error:
            errors.append(error)
    raise errors[0]


def _from_source(
    arguments: EngineArguments, game: Game, match: re.Match[str], is_file: bool
) -> Engine:
    # Imported only for a source file: the guessing would be a tenth of a built-in engine's proof.
    from_source = import_module("ttt._subjects.functions.loading.source").from_source
    engine: Engine = from_source(arguments, game, match[1], match[2], is_file)
    return engine


def _refuse_a_whole_program(target: str) -> None:
    if is_address(target) or (os.path.isfile(target) and kind_of(Path(target))):
        raise BadInput(
            f"{target} is a whole program, and this needs a function. "
            "Give it to ttt verify, which plays it on every core."
        )
