"""The functions and the data of a loaded file, by name: listed, read, set and restored."""

import copy
import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any

from ttt._model.errors import BadInput
from ttt._running.python_host.binding import named_parameters, takes_anything
from ttt._running.python_host.importing import Loaded
from ttt._running.python_host.origins import is_own
from ttt._running.python_host.standins import Cut, StandIn, Use
from ttt._running.python_host.trees import functions_in, is_main_guard, tree_of
from ttt._running.python_host.values import encode
from ttt._running.python_host.writes import writes_in

_MAX_RESTORED = 2000  # items; larger containers are tables, which a probe does not spoil


def _own_function(value: Any) -> Any:
    """The engine's function inside a decorator, a partial or a callable object, if any."""
    for _ in range(10):
        if isinstance(value, StandIn | ModuleType | type) or not callable(value):
            return None
        inner = value.func if isinstance(value, partial) else getattr(value, "__wrapped__", None)
        if inner is None and hasattr(value, "__code__"):
            return value if is_own(value.__code__.co_filename) else None
        value = inner or type(value).__call__
    return None


def _methods(kind: type) -> list[str]:
    members = {name: v for base in reversed(kind.__mro__) for name, v in vars(base).items()}
    return [
        name
        for name, member in members.items()
        if _own_function(getattr(member, "__func__", member))
    ]


def _constructor_arguments(kind: type) -> list[str]:
    """A player that is built with its mark gets O; the probes then show that it always plays O."""
    needed = [p.name for p in inspect.signature(kind).parameters.values() if p.default is p.empty]
    return (
        ["O"]
        if len(needed) == 1 and re.search("letter|mark|symbol|player|side|token|piece", needed[0])
        else []
    )


def _is_data(value: Any) -> bool:
    plain = isinstance(value, int | float | str | list | tuple | dict | set | None)
    return plain or type(value).__name__ == "ndarray"


def describe_function(name: str, function: Callable[..., Any]) -> dict[str, Any]:
    source = ""
    with suppress(OSError, TypeError, SyntaxError, UnicodeError):
        source = inspect.getsource(_own_function(function))
    return {
        "name": name,
        "source": source,
        "open": takes_anything(function),
        "parameters": [
            {
                "name": p.name,
                "optional": p.default is not p.empty,
                "text": p.annotation in (str, "str"),
            }
            for p in named_parameters(function)
        ],
    }


def _variables() -> dict[str, bool]:
    """The names that code gives new values to after loading, and whether each is an attribute."""
    scopes = [
        scope
        for filename, skipped in Loaded.skipped_lines.items()
        for scope in (
            *(each for each in functions_in(filename) if getattr(each, "name", "") != "__init__"),
            *(s for s in tree_of(filename).body if is_main_guard(s) or s.lineno in skipped),
        )
    ]
    return {w.name: w.attribute for scope in scopes for w in writes_in(scope) if w.how != "mutates"}


class Namespace:
    """`Bot.move` and `Bot.board` belong to one instance of `Bot`, built when first needed."""

    def __init__(self, module: ModuleType) -> None:
        self._module = module
        self._built: dict[str, Any] = {}
        self._saved: list[tuple[dict[str, Any], dict[str, Any], dict[str, Any]]] = []

    def _instance(self, name: str) -> Any:
        value = getattr(self._module, name)
        if isinstance(value, type) and name not in self._built:
            Use.reset()
            try:
                self._built[name] = value(*_constructor_arguments(value))
            except (Cut, SystemExit, Exception):
                self._built[name] = value  # its static methods can still be called
        return self._built.get(name, value)

    def _place(self, name: str) -> tuple[Any, str]:
        first, *rest = name.split(".")
        holder = self._instance(first) if rest else self._module
        for part in rest[:-1]:
            holder = getattr(holder, part)
        return holder, name.rpartition(".")[2]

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
        """In place where that is possible, since other names may stand for the same board."""
        old = self.get(name)
        if type(old) is type(value) is list:
            old[:] = value
        elif type(old) is type(value) is dict and old is not value:
            old.clear()
            old.update(value)
        else:
            setattr(*self._place(name), old := value)
        return old

    def _holders(self) -> Iterator[tuple[str, Any]]:
        members = vars(self._module).copy()
        kinds = {type(value) for value in members.values()}
        for name, value in members.items():
            kind = value if isinstance(value, type) else type(value)
            if value is kind and kind in kinds:
                continue  # the file's own instance is the better one
            if not name.startswith("__") and _methods(kind):
                yield name, self._instance(name)

    def _functions(self) -> Iterator[tuple[str, Any]]:
        yield from ((n, v) for n, v in vars(self._module).copy().items() if _own_function(v))
        for name, holder in self._holders():
            kind = holder if isinstance(holder, type) else type(holder)
            for method in _methods(kind):
                unbound = holder is kind and inspect.isfunction(
                    inspect.getattr_static(kind, method)
                )
                if not method.startswith("__") and not unbound:
                    yield f"{name}.{method}", getattr(holder, method)

    def describe(self, wanted: str | None) -> dict[str, Any]:
        """Everything that the parent needs to work out how to call the engine."""
        functions = dict(self._functions()) | ({wanted: self.function(wanted)} if wanted else {})
        places = [("", vars(self._module))]
        places += [
            (f"{n}.", vars(h))
            for n, h in self._holders()
            if type(getattr(h, "__dict__", 0)) is dict
        ]
        variables = _variables()
        data = {
            n: None for n, attribute in variables.items() if not attribute and n not in places[0][1]
        }
        for prefix, members in places:
            mine = {k: v for k, v in members.items() if not k.startswith("__") and _is_data(v)}
            data |= {prefix + name: encode(value) for name, value in mine.items()}
            small = {k: v for k, v in mine.items() if _is_small_container(v)}
            self._saved.append((members, mine, {k: copy.copy(v) for k, v in small.items()}))
        return {
            "functions": [describe_function(name, value) for name, value in functions.items()],
            "data": data,
            "variables": list(variables),
            "source": "\n".join(Loaded.sources),
        }

    def restore(self) -> None:
        """Undo what a wrong guess did to the file's flags and caches."""
        for members, values, contents in self._saved:
            members.update(values)
            for name, content in contents.items():
                values[name].clear()
                (values[name].extend if isinstance(content, list) else values[name].update)(content)


def _is_small_container(value: Any) -> bool:
    return isinstance(value, list | dict | set) and len(value) <= _MAX_RESTORED
