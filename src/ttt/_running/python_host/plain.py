"""Hosts ttt's own engines, which draw nothing and so need no watching."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from time import perf_counter
from typing import Any

from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._running.python_host.values import encode

_SLOW_SECONDS = 0.005


class PlainHost:
    def __init__(self, request: dict[str, Any]) -> None:
        self.game = Game(*request["game"])
        self.description: dict[str, Any] = {}
        self.move = self._load(request)

    def _load(self, request: dict[str, Any]) -> Callable[[str, str], Any]:
        options = request["options"]
        if request["kind"] == "stored":
            move, game, sides = import_module("ttt._players.stored").load(request["path"])
            self.description = {"game": game, "sides": sides}
            return move  # type: ignore[no-any-return]
        module = import_module(request["module"])
        if hasattr(module, "check_options"):
            module.check_options(**options)
        elif options:
            raise BadInput("it takes no options. Leave out --option.")
        move = getattr(module, request["function"])
        if "game" in move.__code__.co_varnames[: move.__code__.co_argcount]:
            options = options | {"game": self.game}
        return partial(move, **options)

    def ask(self, side: str, boards: list[str], scripts: list[str]) -> Iterator[str]:
        for board, script in zip(boards, scripts, strict=True):
            began = perf_counter()
            reply = self._run(script, self.move, board, side)
            yield line_for(reply, perf_counter() - began)

    def _run(self, script: str, function: Callable[..., Any], *args: Any) -> dict[str, Any]:
        return {"value": encode(function(*args))}


def line_for(reply: dict[str, Any], seconds: float) -> str:
    if seconds > _SLOW_SECONDS:
        reply["slow"] = True
    if len(reply) == 1 and type(reply.get("value")) is int:
        return f'{{"value":{reply["value"]}}}'  # the common case, far cheaper than json.dumps
    return json.dumps(reply)
