"""The functions and the data of a loaded file, by name."""

import builtins
import dis
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import EnumType
from functools import partial, reduce
from types import CodeType, ModuleType
from typing import Any, Literal

from ttt._model.errors import BadInput
from ttt._subjects.runtimes.protocol import Function, Loaded, Parameter
from ttt._subjects.runtimes.python.chance.origins import is_own
from ttt._subjects.runtimes.python.chance.taint import unwrapped
from ttt._subjects.runtimes.python.function_host.binding import named_parameters, takes_anything
from ttt._subjects.runtimes.python.function_host.standins import StandIn, usage
from ttt._subjects.runtimes.python.function_host.time_limit import Stopped
from ttt._subjects.runtimes.python.function_host.values import encode

_MOST_WRAPPERS = 10
_KINDS: dict[str, Literal["text", "number", "flag"]] = {
    "str": "text",
    "int": "number",
    "float": "number",
    "bool": "flag",
}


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


def _is_a_class(value: Any) -> bool:
    return isinstance(value, type)


def _is_data(value: Any) -> bool:
    plain = isinstance(value, int | float | str | list | tuple | dict | set | None)
    return plain or _is_array(value)


def _is_array(value: Any) -> bool:
    return type(value).__name__ == "ndarray"


def _parameter(found: inspect.Parameter) -> Parameter:
    is_optional, by_keyword = found.default is not found.empty, found.kind is found.KEYWORD_ONLY
    declared = type(found.default) if found.annotation is found.empty else found.annotation
    if isinstance(declared, EnumType) and not issubclass(declared, str | int):
        return Parameter(found.name, is_optional, by_keyword, "enum")
    takes = _KINDS.get(getattr(declared, "__name__", str(declared)))
    return Parameter(found.name, is_optional, by_keyword, takes or "")


def _missing_globals(code: CodeType, members: dict[str, Any]) -> set[str]:
    loaded = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    return loaded - members.keys() - vars(builtins).keys()


def assign(holder: Any, name: str, value: Any) -> Any:
    """For adapters. It is done in place if it can be, as a board may have other names."""
    old: Any = getattr(holder, name, None)
    is_same_array = type(old) is type(value) and _is_array(old) and old.shape == value.shape
    if is_same_array or type(old) is type(value) is list:
        old[:] = value
        return old
    if type(old) is type(value) is dict and old is not value:
        old.clear()
        old.update(value)
        return old
    setattr(holder, name, value)
    return value


class Namespace:
    """`Bot.move` and `Bot.board` belong to one instance of `Bot`, built when first needed."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module
        self._built: dict[str, Any] = {}

    def roots(self) -> list[Any]:
        return [vars(self.module), *self._built.values()]

    def instance(self, name: str) -> Any:
        value = getattr(self.module, name)
        if isinstance(value, type) and name not in self._built:
            usage.reset()
            try:
                self._built[name] = value()
            except (Stopped, SystemExit, Exception):
                self._built[name] = value  # an adapter may give it arguments
        return self._built.get(name, value)

    def _get(self, name: str) -> Any:
        first, *rest = name.split(".")
        try:
            found = self.instance(first) if rest else getattr(self.module, first)
            return reduce(getattr, rest, found)
        except AttributeError:
            return None

    def function(self, name: str) -> Callable[..., Any]:
        found = self._get(name)
        if not callable(found) or isinstance(found, type | StandIn):
            known = ", ".join(name for name, _ in self._functions()) or "none"
            raise BadInput(f"it has no function {name!r}. Its functions are: {known}.")
        return found  # type: ignore[no-any-return]

    def _objects(self) -> Iterator[tuple[str, Any]]:
        """Those that have methods of the engine's own."""
        members = vars(self.module).copy()
        kinds = {type(value) for value in members.values()}
        for name, value in members.items():
            kind = value if issubclass(type(value), type) else type(value)
            if value is kind and kind in kinds:
                continue  # the file's own instance is the better one
            if not name.startswith("__") and _methods(kind):
                yield name, self.instance(name)

    def _functions(self) -> Iterator[tuple[str, Any]]:
        for name, value in vars(self.module).copy().items():
            if _own_function(value):
                yield name, value
        for name, holder in self._objects():
            kind = holder if isinstance(holder, type) else type(holder)
            for method in _methods(kind):
                if not method.startswith("__"):
                    yield f"{name}.{method}", getattr(holder, method)

    def _described(self, name: str, function: Callable[..., Any]) -> Function:
        source = ""
        with suppress(OSError, TypeError, SyntaxError, UnicodeError):
            source = inspect.getsource(_own_function(function))
        owner, _, method = name.partition(".")
        built = self._built.get(owner, type)
        parameters, for_the_class = named_parameters(function), []
        if inspect.isfunction(inspect.getattr_static(built, method, None)) and _is_a_class(built):
            for_the_class = [each for each in named_parameters(built) if each.default is each.empty]
            parameters = [*for_the_class, *parameters[1:]]  # without `self`
        return Function(
            name,
            source,
            list(map(_parameter, parameters)),
            open=takes_anything(function),
            is_async=inspect.iscoroutinefunction(_own_function(function)),
            needs_instance=bool(for_the_class) or not _is_a_class(built),
            for_the_class=len(for_the_class),
        )

    def describe(self, wanted: str | None, sources: list[str], skipped: list[int]) -> Loaded:
        """Everything that ttt needs to work out how to call the engine."""
        functions = dict(self._functions())
        if wanted:
            functions[wanted] = self.function(wanted)
        members = dict(vars(self.module))
        for function in functions.values():  # a global that only its program would make
            code = getattr(_own_function(function), "__code__", None)
            members = dict.fromkeys(_missing_globals(code, members) if code else ()) | members
        for name, holder in self._objects():
            if type(getattr(holder, "__dict__", None)) is dict:
                members |= {f"{name}.{key}": value for key, value in vars(holder).items()}
        return Loaded(
            functions=[self._described(name, function) for name, function in functions.items()],
            data={
                name: encode(value, unwrapped)
                for name, value in members.items()
                if _is_data(value) and not name.rpartition(".")[2].startswith("__")
            },
            sources=sources,
            skipped_lines=skipped,
        )
