"""What a watched program writes down: a line of JSON as each call begins, and as it returns.

Nothing is noted below a function that has called itself. Each value is described by the code that
would build it again, so that what reads the notes need not know their language.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace


class Part(NamedTuple):
    label: str  # what goes before its code, such as `depth=`. For a variable, its module
    step: str  # what leads to it, such as `[0]` or `.board`
    value: "Value"

    @property
    def name(self) -> str:
        """Empty unless it is a variable or an attribute."""
        return self.step[1:] if self.step.startswith(".") else ""


class Value(Struct):
    opening: str  # all the code of a plain value
    parts: list[Part] = []
    closing: str = ""
    identity: int = 0
    is_cut: bool = False  # it was too large, so its parts are left out

    @property
    def code(self) -> str:
        return self.built_from([part.value.code for part in self.parts])

    def built_from(self, codes: list[str]) -> str:
        labelled = (part.label + code for part, code in zip(self.parts, codes, strict=True))
        return self.opening + ", ".join(labelled) + self.closing

    def all_within(self, path: str = "") -> Iterator[tuple[str, "Value"]]:
        """Itself and all that it holds, each after the steps that lead there."""
        yield path, self
        for part in self.parts:
            yield from part.value.all_within(path + part.step)

    def leaves(self, path: str = "") -> dict[str, str]:
        return {steps: each.opening for steps, each in self.all_within(path) if not each.closing}


class Note(Struct):
    function: int  # its place among the functions that are watched
    count: int  # which of its calls this is
    owner: Value  # the object of a method, or else the function's module
    arguments: list[Part]
    variables: list[Part]  # the program's globals
    result: Value | None = None  # once it has returned

    def values(self) -> Iterator[Value]:
        for root in (self.owner, *(part.value for part in (*self.arguments, *self.variables))):
            yield from (value for _, value in root.all_within())

    def with_only(self, names: Collection[str]) -> "Note":
        """Without the variables and attributes that have other names."""

        def kept(parts: list[Part]) -> list[Part]:
            wanted = [part for part in parts if not part.name or part.name in names]
            return [part._replace(value=pruned(part.value)) for part in wanted]

        def pruned(value: Value) -> Value:
            return replace(value, parts=kept(value.parts))

        owner, arguments, variables = pruned(self.owner), kept(self.arguments), kept(self.variables)
        return replace(self, owner=owner, arguments=arguments, variables=variables)


class Call(NamedTuple):
    """One call in a turn of the program's."""

    board: str  # at the start of that turn
    reply: int | None  # None if the program made no legal one
    before: Note
    after: Note | None  # None if it did not return in that turn
