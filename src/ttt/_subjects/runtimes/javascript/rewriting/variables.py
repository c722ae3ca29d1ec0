"""Which variable a name means.

A *place* names a variable, in the same way here and in the host:

    :board      a variable at the top level of a file, or a global
    f3a_120:n   a variable of the function whose key is f3a_120
    .#level     a private field
"""

import zlib
from collections.abc import Iterable, Iterator
from functools import cache

from tree_sitter import Node

from ttt._subjects.runtimes.javascript.rewriting.syntax import (
    FUNCTIONS,
    field,
    functions_around,
    outside_functions,
    parts,
    text,
    walk,
)

VARIABLE_NAMES = {"identifier", "shorthand_property_identifier"}
VARIABLE_DECLARATIONS = {"lexical_declaration", "variable_declaration"}


def bound_by(pattern: Node) -> Iterator[str]:
    """The names in a parameter, or on the left of a declaration: `a` and `c` in `{a, b: c = d}`."""
    match pattern.type:
        case "identifier" | "shorthand_property_identifier_pattern":
            yield text(pattern)
        case "assignment_pattern" | "object_assignment_pattern":
            yield from bound_by(field(pattern, "left"))
        case "pair_pattern":
            yield from bound_by(field(pattern, "value"))
        case "array_pattern" | "object_pattern" | "rest_pattern":
            for part in parts(pattern):
                yield from bound_by(part)


def declared_by(statement: Node) -> list[str]:
    statement = statement.child_by_field_name("declaration") or statement  # after `export`
    if statement.type in VARIABLE_DECLARATIONS:
        return [name for each in parts(statement) for name in bound_by(field(each, "name"))]
    if statement.type.endswith("_declaration"):
        return [text(field(statement, "name"))]
    if statement.type == "for_in_statement" and statement.child_by_field_name("kind"):
        return list(bound_by(field(statement, "left")))
    return []


def parameters_of(function: Node) -> list[Node]:
    if only := function.child_by_field_name("parameter"):
        return [only]
    return parts(field(function, "parameters"))


def variables_of(scope: Node) -> set[str]:
    """The variables that begin with a function's body, a block or the program."""
    names = set()
    if scope.type in ("program", "statement_block"):
        for statement in parts(scope):
            if statement.type != "for_in_statement":  # its variable is the loop's own
                names.update(declared_by(statement))
    function = scope.parent if scope.parent and scope.parent.type in FUNCTIONS else None
    if function:
        names.update(name for each in parameters_of(function) for name in bound_by(each))
    if function or scope.type == "program":
        for node in outside_functions(scope):
            if node.type == "variable_declaration":  # `var` pays no heed to blocks
                names.update(declared_by(node))
    return names


def names_in(nodes: Iterable[Node]) -> set[str]:
    return {text(each) for node in nodes for each in walk(node) if each.type in VARIABLE_NAMES}


class Places:
    """The places of one file."""

    def __init__(self, source: str) -> None:
        self._file = f"f{zlib.crc32(source.encode()):x}"
        self._declared_in = cache(_declared_in)

    def key(self, node: Node) -> str:
        """Tells a node from others of its type, in this file or another. It is a valid name."""
        return f"{self._file}_{node.start_byte}"

    def owner(self, name: str, at: Node) -> Node | None:
        """The function that declares a name, or None at the top level."""
        owners = (each for each in functions_around(at) if name in self._declared_in(each))
        return next(owners, None)

    def of(self, name: str, at: Node) -> str:
        owner = self.owner(name, at)
        return f"{self.key(owner) if owner else ''}:{name}"

    def accessors(self, names: Iterable[str], at: Node) -> str:
        """JavaScript that gives the host a getter and a setter of each of these variables."""
        return accessors({self.of(name, at): name for name in sorted(names)})


def accessors(expressions: dict[str, str]) -> str:
    pairs = (f'"{place}":[()=>{code},__v=>{{{code}=__v}}]' for place, code in expressions.items())
    return "{" + ",".join(pairs) + "}"


def _declared_in(function: Node) -> set[str]:
    body = field(function, "body")
    in_blocks = {name for node in outside_functions(body) for name in declared_by(node)}
    return variables_of(body) | in_blocks
