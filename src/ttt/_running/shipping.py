"""Packs a function, a lambda or a closure for the child process."""

import base64
import io
import marshal
import operator
import os
import random
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from importlib import import_module
from types import CodeType, ModuleType
from typing import Any

import cloudpickle

from ttt._model.errors import BadInput
from ttt._running.python_host.origins import is_own


class _Module:
    def __init__(self, name: str) -> None:
        self.name = name

    def __reduce__(self) -> Any:
        return import_module, (self.name,)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        # `from random import choice` must reach the child's generator, not a copy of ours.
        if value is vars(random)["_inst"]:
            return operator.attrgetter("_inst"), (_Module("random"),)
        if type(value).__name__ == "_lru_cache_wrapper" and not _importable(value.__module__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if isinstance(value, CodeType):  # cloudpickle drops its file's name, and so its source
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, random.SystemRandom):
            return type(value), ()
        return super().reducer_override(value)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return import_module("functools").lru_cache(**parameters)(function)


def _importable(name: str) -> bool:
    return name != "__main__" and name not in cloudpickle.list_registry_pickle_by_value()


def _own_modules() -> list[ModuleType]:
    """A fresh import would lack whatever the caller has set in these, if it worked at all."""
    modules = (
        each
        for name, each in list(sys.modules.items())
        if isinstance(each, ModuleType) and _importable(name) and each.__name__ == name
    )
    return [each for each in modules if is_own(vars(each).get("__file__") or "<frozen")]


def _packed(function: Callable[..., Any], by_value: Iterable[ModuleType]) -> bytes:
    packed = io.BytesIO()
    with ExitStack() as undo:
        for module in by_value:
            cloudpickle.register_pickle_by_value(module)
            undo.callback(cloudpickle.unregister_pickle_by_value, module)
        _Pickler(packed).dump(function)
    return packed.getvalue()


def shipped(function: Callable[..., Any]) -> dict[str, Any]:
    try:
        packed = _packed(function, _own_modules())
    except Exception as error:
        raise BadInput(
            f"The engine cannot be sent to a child process ({error}). "
            "Pass its file instead, as 'FILE.py:NAME'."
        ) from None
    paths = [os.path.abspath(path) for path in sys.path]
    return {"pickle": base64.b64encode(packed).decode(), "sys_path": paths}
