"""Fits the board, the player and the options to a native function's signature."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib import import_module
from types import CoroutineType
from typing import Any

from ttt._model.errors import BadInput
from ttt._model.game import Game


def named_parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    parameters = _signature(function).parameters.values()
    return [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


@cache
def _signature(function: Callable[..., Any]) -> inspect.Signature:
    try:
        return inspect.signature(function)
    except (TypeError, ValueError):  # written in C
        return inspect.signature(lambda *args, **kwargs: None)


def takes_anything(function: Callable[..., Any]) -> bool:
    return len(named_parameters(function)) < len(_signature(function).parameters)


def native(function: Any, options: Mapping[str, Any], game: Game) -> Callable[[str, str], Any]:
    signature = _signature.__wrapped__(function)  # a callable object may not be hashable
    names = list(signature.parameters)
    given = {**options, **({"game": game} if "game" in names else {})}

    def through(call: Callable[..., Any]) -> Callable[[str, str], Any]:
        if "game" in names[:2]:
            return lambda board, player: call(board=board, player=player, **given)
        return partial(call, **given)

    try:
        through(signature.bind)("", "")
    except TypeError as error:
        raise BadInput(
            f"it cannot be called as move(board, player): {error}. Check its parameters and "
            "the options; give an engine of another form by its file's name."
        ) from None
    return through(function)


def finished(move: Callable[[str, str], Any], board: str, player: str) -> Any:
    """An `async` function is waited for. asyncio is slow to import, so that waits too."""
    value = move(board, player)
    return import_module("asyncio").run(value) if type(value) is CoroutineType else value
