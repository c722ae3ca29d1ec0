"""How a result names its engine, so that a printed command or test can load it again."""

import json
from typing import Any

from ttt._loading.spec import Spec
from ttt._results import Subject


def _changed_limits(spec: Spec) -> dict[str, float]:
    limits = {name: getattr(spec, name) for name in ("timeout", "max_reruns")}
    return {name: value for name, value in limits.items() if value != getattr(Spec(), name)}


def _as_arguments(spec: Spec) -> tuple[str, ...]:
    if callable(spec.engine):
        return ()
    return (
        f"--cmd={spec.cmd}" if spec.cmd else spec.engine or "minimax",
        *(f"--option={key}={json.dumps(value)}" for key, value in spec.options.items()),
        *spec.calling.arguments(),
        *(f"--{name.replace('_', '-')}={value}" for name, value in _changed_limits(spec).items()),
    )


def _as_python(spec: Spec, name: str) -> str:
    calling = {k: v for k, v in spec.calling._asdict().items() if v not in (None, ())}
    keywords = {"cmd": spec.cmd, "options": dict(spec.options), "calling": calling}
    engine = name if callable(spec.engine) else repr(spec.engine or "minimax")
    given = [
        f"{key}={value!r}" for key, value in (keywords | _changed_limits(spec)).items() if value
    ]
    return ", ".join(given if spec.cmd else [engine, *given])


def subject_of(spec: Spec, name: str, identity: object, **more: Any) -> Subject:
    """`identity` is the same on any machine that holds the same engine."""
    fingerprint = json.dumps([identity, dict(spec.options)], sort_keys=True)
    return Subject(name, _as_arguments(spec), _as_python(spec, name), fingerprint, **more)
