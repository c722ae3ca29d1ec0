"""Fits arguments to a function's signature."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib import import_module
from types import CoroutineType
from typing import Any

from ttt._model.errors import BadInput
from ttt._model.game import Game

DEFAULT = object()  # an argument that is left to its default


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


def with_arguments(function: Any, args: list[Any], options: Mapping[str, Any]) -> Callable[[], Any]:
    """`args` follow the order of the parameters, keyword-only ones included."""
    parameters = named_parameters(function)
    for index, parameter in enumerate(parameters[: len(args)]):
        if args[index] is DEFAULT or parameter.kind is parameter.KEYWORD_ONLY:
            rest = zip(parameters[index:], args[index:], strict=False)
            named = {each.name: value for each, value in rest if value is not DEFAULT}
            return partial(function, *args[:index], **{**options, **named})
    taken = {each.name for each in parameters[: len(args)]}
    return partial(function, *args, **{k: v for k, v in options.items() if k not in taken})


def awaited(value: Any) -> Any:
    """What an `async` function comes to. asyncio is slow to import, so that waits."""
    return import_module("asyncio").run(value) if type(value) is CoroutineType else value
