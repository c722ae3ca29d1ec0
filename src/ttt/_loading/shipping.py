"""Packs a function, a lambda or a closure for the child process."""

import base64
import io
import operator
import os
import random
import sys
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from importlib.machinery import PathFinder
from typing import Any

import cloudpickle

from ttt._errors import BadInput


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
        return super().reducer_override(value)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return import_module("functools").lru_cache(**parameters)(function)


def _importable(name: str) -> bool:
    return name != "__main__" and name not in cloudpickle.list_registry_pickle_by_value()


def _made_at_run_time(name: str) -> bool:
    """Test modules hold fixtures and patches that a fresh import would lack, if it works at all."""
    top = name.partition(".")[0]
    findable = top in sys.stdlib_module_names or top == "ttt" or PathFinder.find_spec(top)
    return not findable or name.rpartition(".")[2].startswith(("test_", "conftest"))


def shipped(function: Callable[..., Any]) -> dict[str, Any]:
    inner = getattr(function, "func", function)
    module = sys.modules.get(getattr(inner, "__module__", None) or "__main__")
    packed = io.BytesIO()
    with ExitStack() as undo:
        if module and _importable(module.__name__) and _made_at_run_time(module.__name__):
            cloudpickle.register_pickle_by_value(module)
            undo.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            _Pickler(packed).dump(function)
        except Exception as error:
            raise BadInput(
                f"The engine cannot be sent to a child process ({error}). "
                "Put it in a file, and pass 'FILE.py:NAME'."
            ) from None
    paths = [os.path.abspath(path) for path in sys.path]
    return {"pickle": base64.b64encode(packed.getvalue()).decode(), "sys_path": paths}
