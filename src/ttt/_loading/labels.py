"""How a result names its engine, so that a printed command or test can load it again."""

import json
from typing import Any

from ttt._model.arguments import EngineArguments
from ttt._model.results import EngineLabel


def _changed_limits(arguments: EngineArguments) -> dict[str, float]:
    limits = {name: getattr(arguments, name) for name in ("timeout", "max_reruns")}
    return {
        name: value for name, value in limits.items() if value != getattr(EngineArguments(), name)
    }


def _as_arguments(arguments: EngineArguments) -> tuple[str, ...]:
    if callable(arguments.engine):
        return ()
    return (
        f"--cmd={arguments.cmd}" if arguments.cmd else arguments.engine or "minimax",
        *(f"--option={key}={json.dumps(value)}" for key, value in arguments.options.items()),
        *arguments.calling.arguments(),
        *(
            f"--{name.replace('_', '-')}={value}"
            for name, value in _changed_limits(arguments).items()
        ),
    )


def _as_python(arguments: EngineArguments, name: str) -> str:
    calling = {k: v for k, v in arguments.calling._asdict().items() if v not in (None, ())}
    keywords = {"cmd": arguments.cmd, "options": dict(arguments.options), "calling": calling}
    engine = name if callable(arguments.engine) else repr(arguments.engine or "minimax")
    given = [
        f"{key}={value!r}"
        for key, value in (keywords | _changed_limits(arguments)).items()
        if value
    ]
    return ", ".join(given if arguments.cmd else [engine, *given])


def label_of(arguments: EngineArguments, name: str, identity: object, **more: Any) -> EngineLabel:
    """`identity` is the same on any machine that holds the same engine."""
    fingerprint = json.dumps([identity, dict(arguments.options)], sort_keys=True)
    return EngineLabel(
        name, _as_arguments(arguments), _as_python(arguments, name), fingerprint, **more
    )
