"""What the user said about an engine: which one, its options, and how to call it."""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from ttt._model.errors import BadInput

TIMEOUT = 60.0
MAX_RERUNS = 10_000


class Calling(NamedTuple):
    """The flags that say how to call an engine, as typed. What is left out is inferred."""

    board: str | None = None
    empty: str | None = None
    marks: str | None = None
    plays: str | None = None
    args: str | None = None
    answer: str | None = None
    set: tuple[str, ...] = ()

    def arguments(self) -> list[str]:
        given = [(flag, value) for flag, value in self._asdict().items() if isinstance(value, str)]
        return [f"--{flag}={value}" for flag, value in (*given, *(("set", s) for s in self.set))]


class EngineArguments(NamedTuple):
    engine: str | Callable[..., Any] | None = None
    cmd: str | None = None
    options: Mapping[str, Any] = MappingProxyType({})
    calling: Calling = Calling()
    timeout: float = TIMEOUT
    max_reruns: int = MAX_RERUNS

    def check(self) -> None:
        if not (0 < self.timeout < math.inf):
            raise BadInput(f"The time-out must be a number of seconds above 0, not {self.timeout}.")
        if self.cmd is not None and self.engine is not None:
            raise BadInput("Both ENGINE and --cmd were given. Give one of them.")
        try:
            json.dumps(dict(self.options))
        except (TypeError, ValueError) as error:
            raise BadInput(f"An option is no JSON value ({error}). Bind it in a lambda.") from None


def json_or_text(text: str) -> Any:
    def no_constant(name: str) -> None:
        raise ValueError(name)  # Python would take NaN and Infinity, which are not JSON

    try:
        return json.loads(text, parse_constant=no_constant)
    except (ValueError, RecursionError):
        return text


def parse_options(pairs: Iterable[str]) -> dict[str, Any]:
    options = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise BadInput(f"--option {pair!r} is not KEY=VALUE. Write it like depth=5.")
        options[key.strip().replace("-", "_")] = json_or_text(value)
    return options
