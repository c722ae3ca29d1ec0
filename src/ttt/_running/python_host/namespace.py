"""The functions and the data of a loaded file, by name: listed, read and set."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from enum import EnumType
from functools import partial
from types import ModuleType
from typing import Any

from ttt._model.errors import BadInput
from ttt._running.protocol import Function, Loaded, Parameter
from ttt._running.python_host.binding import named_parameters, takes_anything
from ttt._running.python_host.sharing import changeable_parts, names_holding
from ttt._running.python_host.standins import StandIn, usage
from ttt._running.python_host.time_limit import Stopped
from ttt._running.python_host.values import encode
from ttt._running.watching.followed import unwrapped
from ttt._running.watching.origins import is_own

_MOST_WRAPPERS = 10


def _own_function(value: Any) -> Any:
    """The engine's function inside a decorator, a partial or a callable object, if any."""
    for _ in range(_MOST_WRAPPERS):
        value = unwrapped(value)
        if isinstance(value, StandIn | ModuleType | type) or not callable(value):
            return None
        inner = value.func if isinstance(value, partial) else getattr(value, "__wrapped__", None)
        if inner is None and hasattr(value, "__code__"):
            return value if is_own(value.__code__.co_filename) else None
        value = inner or type(value).__call__
    return None


def _methods(kind: type) -> list[str]:
    members: dict[str, Any] = {}
    for base in reversed(kind.__mro__):
        members.update(vars(base))
    return [
        name for name, each in members.items() if _own_function(getattr(each, "__func__", each))
    ]


def _is_data(value: Any) -> bool:
    plain = isinstance(value, int | float | str | list | tuple | dict | set | None)
    return plain or type(value).__name__ == "ndarray"


def _parameter(found: inspect.Parameter) -> Parameter:
    declared = found.annotation
    is_enum = isinstance(declared, EnumType) and not issubclass(declared, str | int)
    is_optional = found.default is not found.empty
    return Parameter(found.name, is_optional, declared in (str, "str"), is_enum)


def _described(name: str, function: Callable[..., Any]) -> Function:
    source = ""
    with suppress(OSError, TypeError, SyntaxError, UnicodeError):
        source = inspect.getsource(_own_function(function))
    parameters = list(map(_parameter, named_parameters(function)))
    return Function(name, source, parameters, takes_anything(function))


class Namespace:
    """`Bot.move` and `Bot.board` belong to one instance of `Bot`, built when first needed."""

    def __init__(self, module: ModuleType, constructors: Mapping[str, tuple[Any, Any]]) -> None:
        self.module = module
        self._left_behind: dict[str, list[str]] = {}  # for each variable that ttt has set
        self._constructors = constructors
        self._built: dict[str, Any] = {}

    def roots(self) -> list[Any]:
        return [vars(self.module), *self._built.values()]

    def _instance(self, name: str) -> Any:
        value = getattr(self.module, name)
        if isinstance(value, type) and name not in self._built:
            args, keywords = self._constructors.get(name, ((), {}))
            usage.reset()
            try:
                self._built[name] = value(*args, **keywords)
            except (Stopped, SystemExit, Exception):
                self._built[name] = value  # its static methods can still be called
        return self._built.get(name, value)

    def _place(self, name: str) -> tuple[Any, str]:
        *path, last = name.split(".")
        holder = self._instance(path.pop(0)) if path else self.module
        for part in path:
            holder = getattr(holder, part)
        return holder, last

    def get(self, name: str) -> Any:
        try:
            return getattr(*self._place(name))
        except AttributeError:
            return None

    def function(self, name: str) -> Callable[..., Any]:
        found = self.get(name)
        if not callable(found) or isinstance(found, type | StandIn):
            known = ", ".join(name for name, _ in self._functions()) or "none"
            raise BadInput(f"it has no function {name!r}. Its functions are: {known}.")
        return found  # type: ignore[no-any-return]

    def set(self, name: str, value: Any) -> Any:
        if name in self._left_behind:
            return self._store(name, value)
        parts = changeable_parts(self.get(name))
        stored = self._store(name, value)
        self._left_behind[name] = names_holding(parts - changeable_parts(stored), vars(self.module))
        return stored

    def stale_views_of(self, name: str) -> list[str]:
        """The variables that its program would change along with this one, and ttt does not."""
        if name in self._left_behind:
            return self._left_behind[name]
        variables = vars(self.module)
        return names_holding(changeable_parts(variables.get(name)), variables)

    def _store(self, name: str, value: Any) -> Any:
        """In place where that is possible, since other names may stand for the same board."""
        old = self.get(name)
        if type(old) is type(value) is list:
            old[:] = value
            return old
        if type(old) is type(value) is dict and old is not value:
            old.clear()
            old.update(value)
            return old
        setattr(*self._place(name), value)
        return value

    def _objects(self) -> Iterator[tuple[str, Any]]:
        """Those that have methods of the engine's own."""
        members = vars(self.module).copy()
        kinds = {type(value) for value in members.values()}
        for name, value in members.items():
            kind = value if issubclass(type(value), type) else type(value)
            if value is kind and kind in kinds:
                continue  # the file's own instance is the better one
            if not name.startswith("__") and _methods(kind):
                yield name, self._instance(name)

    def _functions(self) -> Iterator[tuple[str, Any]]:
        for name, value in vars(self.module).copy().items():
            if _own_function(value):
                yield name, value
        for name, holder in self._objects():
            kind = holder if isinstance(holder, type) else type(holder)
            for method in _methods(kind):
                needs_instance = inspect.isfunction(inspect.getattr_static(kind, method))
                if not method.startswith("__") and not (holder is kind and needs_instance):
                    yield f"{name}.{method}", getattr(holder, method)

    def describe(
        self, wanted: str | None, variables: dict[str, bool], sources: list[str]
    ) -> Loaded:
        """Everything that the parent needs to work out how to call the engine."""
        functions = dict(self._functions())
        if wanted:
            functions[wanted] = self.function(wanted)
        members = dict(vars(self.module))
        for name, is_attribute in variables.items():
            if not is_attribute:
                members.setdefault(name, None)
        for name, holder in self._objects():
            if type(getattr(holder, "__dict__", None)) is dict:
                members |= {f"{name}.{key}": value for key, value in vars(holder).items()}
        return Loaded(
            functions=[_described(name, function) for name, function in functions.items()],
            data={
                name: encode(value, unwrapped)
                for name, value in members.items()
                if _is_data(value) and not name.rpartition(".")[2].startswith("__")
            },
            variables=list(variables),
            sources=sources,
        )
