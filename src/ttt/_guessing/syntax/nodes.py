"""The nodes of the simple tree."""

from collections.abc import Iterable, Iterator
from typing import Literal

Kind = Literal[
    "constant",  # text: the value, as a flag would write it
    "name",  # text: the name
    "attribute",  # text: the name after the dot
    "call",  # text: the function's name. parts: the function, then the arguments
    "keyword",  # text: the parameter's name. parts: the argument
    "spread",  # an argument that stands for several
    "list",  # parts: the items, or the one item that it repeats
    "cell",  # parts: a list, and an index into it
    "minus",  # parts: what is negated
    "either",  # parts: values, of which it gives one
    "equal",  # parts: the two sides
    "unequal",  # parts: the two sides
    "if",  # parts: the test, the branch for yes, the branch for no
    "assign",  # parts: the target, the value
    "function",  # text: its name, if any; a constructor has its class's. parts: parameters, body
    "parameter",  # text: its name. parts: its default, if any
    "class",  # text: its name. parts: its bases, then its body
    "return",
    "loop",
    "block",  # parts: statements
    "other",
]


class Node:
    def __init__(self, kind: Kind, text: str = "", parts: Iterable["Node"] = ()) -> None:
        self.kind, self.text, self.parts = kind, text, list(parts)
        self.parent: Node | None = None
        self.local_names: set[str] = set()  # of a function
        for part in self.parts:
            part.parent = self

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in the order of the source."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.parts))

    def path_up(self) -> Iterator[tuple["Node", "Node"]]:
        """Each node around this one, the nearest first, with its part that leads back here."""
        part = self
        while part.parent:
            yield part.parent, part
            part = part.parent

    def around(self, kind: Kind) -> list["Node"]:
        return [outer for outer, _ in self.path_up() if outer.kind == kind]

    @property
    def statement(self) -> "Node":
        return next(part for outer, part in self.path_up() if outer.kind == "block")

    @property
    def named_function(self) -> "Node | None":
        return next((function for function in self.around("function") if function.text), None)

    @property
    def is_assigned(self) -> bool:
        return any(assign.parts[0] is self for assign in self.around("assign"))

    def mentions(self, words: set[str]) -> bool:
        return any(node.text in words for node in self.walk() if node.kind != "constant")

    @property
    def arguments(self) -> list["Node"]:
        _function, *arguments = self.parts
        return arguments

    @property
    def parameters(self) -> list["Node"]:
        return [part for part in self.parts if part.kind == "parameter"]


def assignment(target: Node, value: Node) -> Node:
    """`a, b = 1, 2` is two assignments. In `a, b = pair`, each gets an unknown part of `pair`."""
    if target.kind == value.kind == "list" and len(target.parts) == len(value.parts):
        return Node("other", parts=map(assignment, target.parts, value.parts))
    if value.kind == "function" and not value.text:
        value.text = target.text
    return Node("assign", parts=[target, value])


def update(target: Node, source: Node) -> Node:
    """The target gets a value that is worked out from the source, as in `+=` and `for`."""
    return assignment(target, Node("other", parts=[source]))
