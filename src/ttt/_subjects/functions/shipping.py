"""Packs a function, a lambda or a closure for the child process."""

import functools
import io
import marshal
import random
import sys
from collections.abc import Callable
from contextlib import ExitStack
from types import BuiltinMethodType, CodeType, MethodType, ModuleType
from typing import Any

import cloudpickle

from ttt._model.errors import BadInput
from ttt._subjects.runtimes.python.chance.origins import is_own
from ttt._subjects.runtimes.python.function_host.unpacking import cached, from_random


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        # `from random import choice` must reach the child's generator, not a copy of ours.
        if isinstance(value, MethodType | BuiltinMethodType):
            is_shared = getattr(random, value.__name__, None) == value
            if is_shared:
                return from_random, (value.__name__,)
        if isinstance(value, _CACHED) and not _is_importable(value.__module__):
            return cached, (value.__wrapped__, value.cache_parameters())
        if isinstance(value, CodeType):  # cloudpickle drops its file's name
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, random.SystemRandom):
            return type(value), ()
        return super().reducer_override(value)


_CACHED: Any = type(functools.cache(len))


def _is_importable(name: str) -> bool:
    return name != "__main__" and name not in cloudpickle.list_registry_pickle_by_value()


def _own_modules() -> list[ModuleType]:
    """A fresh import would lack whatever the caller has set in these, if it worked at all."""
    return [
        module
        for name, module in list(sys.modules.items())
        if isinstance(module, ModuleType)
        and _is_importable(name)
        and module.__name__ == name
        and is_own(vars(module).get("__file__") or "<frozen>")
    ]


def packed(function: Callable[..., Any], what: str = "engine") -> bytes:
    output = io.BytesIO()
    try:
        with ExitStack() as undo:
            for module in _own_modules():
                cloudpickle.register_pickle_by_value(module)
                undo.callback(cloudpickle.unregister_pickle_by_value, module)
            _Pickler(output).dump(function)
    except Exception as error:
        raise BadInput(
            f"The {what} cannot be sent to a child process ({error}). "
            "Pass its file instead, as 'FILE.py:NAME'."
        ) from None
    return output.getvalue()
