"""What the user said about an engine: which one, its options, and how to call it."""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from ttt._model.errors import BadInput

TIMEOUT = 60.0
MAX_RERUNS = 50_000  # enough to shuffle eight cells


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
        single = self._asdict().items()
        flags = [f"--{flag}={value}" for flag, value in single if isinstance(value, str)]
        return flags + [f"--set={assignment}" for assignment in self.set]


class EngineArguments(NamedTuple):
    engine: str | Callable[..., Any] | None = None
    cmd: str | None = None
    options: Mapping[str, Any] = MappingProxyType({})
    calling: Calling = Calling()
    timeout: float = TIMEOUT
    max_reruns: int | None = None  # None leaves it to the time-out
    program: bool = False  # play the whole program, and never call a function
    function: bool = False  # call a function, and never start the program
    menu: tuple[str, ...] = ()  # what to type or click before the game
    level: str = "all"  # or "best", or the name of the only one to play
    allow_network: bool = False
    edits: tuple[tuple[Path, str], ...] = ()  # files, each with the text to run in its place
    call_notes: Path | None = None  # a file to which a page that is watched may add

    @property
    def most_branches(self) -> int:
        """Of the rolls that a whole program takes in one turn."""
        return self.max_reruns or MAX_RERUNS

    @property
    def wants_program(self) -> bool:
        return self.program or bool(self.menu)

    @property
    def wants_function(self) -> bool:
        return self.function or self.calling != Calling() or bool(self.options)

    def check(self) -> None:
        if not (0 < self.timeout < math.inf):
            raise BadInput(f"The time-out must be a number of seconds above 0, not {self.timeout}.")
        if self.cmd is not None and self.engine is not None:
            raise BadInput("Both ENGINE and --cmd were given. Give one of them.")
        if self.wants_program and self.wants_function:
            raise BadInput(
                "--program and --menu are for playing a whole program. --function, --option and "
                "the calling flags are for calling a function. Give flags of one kind."
            )
        if any("\n" in answer or "\r" in answer for answer in self.menu):
            raise BadInput("A --menu answer is one line. Give --menu once for each answer.")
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
