"""Hosts ttt's own engines, which roll nothing and keep nothing."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from time import perf_counter
from typing import Any

from ttt._model.errors import BadInput
from ttt._subjects.runtimes.protocol import SLOW_SECONDS, Ask, Load, Loaded, Message, Reply, Request
from ttt._subjects.runtimes.python.function_host.values import encode

Move = Callable[[str, str], Any]


class PlainHost:
    def __init__(self, load: Load) -> None:
        self.loaded = Loaded()
        if load.kind == "stored":
            self._move, game, sides = import_module("ttt._players.stored").load(load.path)
            self.loaded = Loaded(game=game, sides=sides)
        else:
            self._move = _built_in(load)

    def replies_to(self, request: Request) -> Iterator[Message]:
        assert isinstance(request, Ask)
        for board in request.boards:
            began = perf_counter()
            value = encode(self._move(board, request.side))
            yield Reply(value, slow=perf_counter() - began > SLOW_SECONDS)


def _built_in(load: Load) -> Move:
    module, options = import_module(load.module), load.options
    if hasattr(module, "check_options"):
        module.check_options(**options)
    elif options:
        raise BadInput("it takes no options. Leave out --option.")
    move = getattr(module, str(load.function))
    if "game" in move.__code__.co_varnames[: move.__code__.co_argcount]:
        options = options | {"game": load.game}
    return partial(move, **options)
