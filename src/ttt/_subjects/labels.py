"""How a result names its engine, so that a printed command or test can load it again."""

import json
import sys
from typing import Any

from ttt._model.arguments import EngineArguments
from ttt._model.claims import by_name
from ttt._model.results import EngineLabel
from ttt._model.settings import Settings

_SWITCHES = ("program", "function", "allow_network")
_VALUES = ("level", "timeout", "max_reruns")


def _changed(arguments: EngineArguments, names: tuple[str, ...]) -> dict[str, Any]:
    """Those of the named arguments that are not at their defaults."""
    values = {name: getattr(arguments, name) for name in names}
    defaults = EngineArguments()
    return {name: value for name, value in values.items() if value != getattr(defaults, name)}


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _as_arguments(arguments: EngineArguments) -> tuple[str, ...]:
    if callable(arguments.engine):
        return ()
    return (
        f"--cmd={arguments.cmd}" if arguments.cmd else arguments.engine or "minimax",
        *(f"--option={key}={json.dumps(value)}" for key, value in arguments.options.items()),
        *arguments.calling.arguments(),
        *map(_flag, _changed(arguments, _SWITCHES)),
        *(f"--menu={answer}" for answer in arguments.menu),
        *(f"{_flag(name)}={value}" for name, value in _changed(arguments, _VALUES).items()),
    )


def _as_python(arguments: EngineArguments, name: str) -> str:
    calling = arguments.calling._asdict()
    keywords = {
        "cmd": arguments.cmd,
        "options": dict(arguments.options),
        "calling": {flag: value for flag, value in calling.items() if value not in (None, ())},
        "menu": list(arguments.menu),
        **_changed(arguments, _SWITCHES + _VALUES),
    }
    given = [f"{key}={value!r}" for key, value in keywords.items() if value]
    if arguments.cmd:
        return ", ".join(given)
    engine = name if callable(arguments.engine) else repr(arguments.engine or "minimax")
    return ", ".join([engine, *given])


def _import_of(name: str, function: object) -> str:
    """A lambda, a local function and one of the running script have no import."""
    module, own_name = getattr(function, "__module__", ""), getattr(function, "__name__", "")
    if module == "__main__" or getattr(sys.modules.get(module), own_name, None) is not function:
        return f"# Define {name} here: ttt knows of no way to import it."
    return f"from {module} import {own_name}" + (f" as {name}" if name != own_name else "")


def for_a_test(label: EngineLabel, arguments: EngineArguments, settings: Settings) -> EngineLabel:
    """Adds the imports of its callables, and the settings that a failure may depend on."""
    given = {label.name: arguments.engine, **by_name(settings.claims)}
    imports = [(name, _import_of(name, each)) for name, each in given.items() if callable(each)]
    scope = settings.scope if settings.scope == "games" else None
    searched = {"scope": scope, "games": settings.games, "seed": settings.seed}
    keywords = [f"{key}={value!r}" for key, value in searched.items() if value]
    return label._replace(imports=tuple(imports), keywords=tuple(keywords))


def label_of(arguments: EngineArguments, name: str, identity: object, **more: Any) -> EngineLabel:
    """`identity` is the same on any machine that holds the same engine."""
    fingerprint = json.dumps([identity, dict(arguments.options)], sort_keys=True)
    return EngineLabel(
        name, _as_arguments(arguments), _as_python(arguments, name), fingerprint, **more
    )
