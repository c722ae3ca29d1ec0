"""The code and the data that an engine's function can get at."""

import dis
import functools
import itertools
from collections.abc import Iterator
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from ttt._running.python_host.origins import is_own

_STORES = ("STORE_GLOBAL", "STORE_ATTR", "STORE_DEREF")
_MAX_LOOKED_INTO = 64  # items of a container; a table of answers holds no code and no counter


def codes_within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_within(constant)


class Reach:
    def __init__(self, entry: Any) -> None:
        self.functions: list[FunctionType] = []
        self.globals_read: set[str] = set()
        self.data: dict[tuple[int, str], Any] = {}  # (where, the name that the code uses) -> value
        self.stored: set[str] = set()
        self.constructors: list[FunctionType] = []  # run before any call, so not followed
        self.containers: list[tuple[str, Any]] = []
        self.places: list[tuple[Any, str]] = []  # where a call may leave a value, and its name
        self._seen: dict[int, Any] = {}
        self._attributes: set[str] = set()  # those that are stored to
        self._named: set[str] = set()
        holders: list[Any] = []
        pending = [(entry, "")]
        while pending:
            while pending:
                value, name = pending.pop()
                if id(value) not in self._seen:
                    self._seen[id(value)] = value
                    pending += self._inside(value, name, holders)
            # An attribute counts once some reached code names it.
            for holder in holders:
                named = {
                    k: v for k, v in vars(holder).items() if k in self._named or k == "__call__"
                }
                pending += [
                    found for found in self._keep(holder, named) if id(found[0]) not in self._seen
                ]
        for holder in holders:  # an instance may get an attribute that only its class has so far
            shared = isinstance(holder, type | ModuleType | FunctionType)
            self.places += [
                (holder, n) for n in self._attributes if not shared or n in vars(holder)
            ]
        built = (vars(holder).get("__init__") for holder in holders if isinstance(holder, type))
        self.constructors = [
            each
            for each in built
            if isinstance(each, FunctionType) and is_own(each.__code__.co_filename)
        ]

    def _keep(self, place: Any, values: dict[str, Any]) -> list[tuple[Any, str]]:
        self.data.update(((id(place), name), value) for name, value in values.items())
        found = [(value, name) for name, value in values.items()]
        self.containers += [
            (n, v) for v, n in found if isinstance(v, dict | list) and id(v) not in self._seen
        ]
        return found

    def _inside(self, value: Any, name: str, holders: list[Any]) -> list[tuple[Any, str]]:
        if isinstance(value, FunctionType) and is_own(value.__code__.co_filename):
            holders.append(value)
            return self._inside_function(value)
        if isinstance(value, dict | list | tuple):
            items = list(value.values() if isinstance(value, dict) else value)
            small = items if len(items) <= _MAX_LOOKED_INTO else []
            self.data.update(((id(value) + i, name), item) for i, item in enumerate(small))
            return [(item, name) for item in small]
        if isinstance(value, functools.partial):
            return [(part, name) for part in (value.func, *value.args, *value.keywords.values())]
        if isinstance(value, MethodType):
            return [(value.__func__, name), (value.__self__, name)]
        if isinstance(value, property):
            return [(value.fget, name)]
        if isinstance(value, ModuleType) and not is_own(
            getattr(value, "__file__", None) or "<frozen"
        ):
            return []
        if type(value).__module__.startswith("ttt.") or not hasattr(value, "__dict__"):
            return []
        holders.append(value)
        kin = value.__mro__ if isinstance(value, type) else (type(value),)
        wrapped = vars(value).get("__wrapped__", getattr(type(value), "__wrapped__", None))
        return [(part, name) for part in (*kin, wrapped, getattr(value, "__func__", None))]

    def _inside_function(self, function: FunctionType) -> list[tuple[Any, str]]:
        self.functions.append(function)
        code, codes = function.__code__, list(codes_within(function.__code__))
        self._named.update(name for each in codes for name in each.co_names)
        steps = [step for each in codes for step in dis.get_instructions(each)]
        read = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
        self.globals_read |= read
        self.stored |= {step.argval for step in steps if step.opname in _STORES}
        self._attributes |= {step.argval for step in steps if step.opname == "STORE_ATTR"}
        self.places += [
            (function.__globals__, s.argval) for s in steps if s.opname == "STORE_GLOBAL"
        ]
        held = dict(function.__kwdefaults__ or {})
        parameters = reversed(code.co_varnames[: code.co_argcount])
        held.update(zip(parameters, reversed(function.__defaults__ or ()), strict=False))
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            if "empty" not in repr(cell)[-8:]:
                held[name] = cell.cell_contents
                self.places.append((cell, name))
        shared = {name: function.__globals__[name] for name in read & function.__globals__.keys()}
        return self._keep(code, held) + self._keep(function.__globals__, shared)

    def sizes(self) -> dict[tuple[int, str], Any]:
        """A number for each value that could count calls."""
        sizes: dict[tuple[int, str], Any] = {}
        for key, value in self.data.items():
            if issubclass(type(value), int | float):
                sizes[key] = value
            elif isinstance(value, itertools.count):
                sizes[key] = repr(value)
            elif type(value).__module__ in ("builtins", "collections") and hasattr(
                type(value), "__len__"
            ):
                sizes[key] = len(value)
        return sizes
