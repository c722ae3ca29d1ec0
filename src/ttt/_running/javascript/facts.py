"""What the host needs to know of a file's text: its functions, and where it changes its data."""

from collections.abc import Iterator

import msgspec
from tree_sitter import Node

from ttt._running.javascript.edits import Edits
from ttt._running.javascript.syntax import (
    FUNCTIONS,
    ancestors,
    field,
    is_part,
    is_printing,
    name_of,
    text,
    walk,
)
from ttt._running.javascript.variables import VARIABLE_NAMES, Places, parameters_of
from ttt._running.javascript.writes import Write

_SHORTHAND = "shorthand_property_identifier_pattern"  # `board` in `const {board} = game`


class Parameter(msgspec.Struct):
    name: str
    optional: bool


class Function(msgspec.Struct):
    name: str
    source: str
    parameters: list[Parameter]
    open: bool  # it takes any number of arguments
    reads: list[str]  # the places that it reads, other than to print them or push onto them


class Facts(msgspec.Struct):
    source: str
    is_main: bool
    functions: dict[str, Function]
    writes: list[Write]


def functions_of(program: Node, places: Places, edits: Edits) -> dict[str, Function]:
    """Also leaves each function's key in its text, where the host can find it."""
    functions = {}
    for node in walk(program):
        if node.type in FUNCTIONS:
            key = places.key(node)
            functions[key] = _function(node, places)
            opening = node.child_by_field_name("parameter") or field(node, "parameters").children[0]
            edits.wrap(opening, "", f"/*ttt {key}*/")
    return functions


def _function(node: Node, places: Places) -> Function:
    listed = parameters_of(node)
    parameters = [_parameter(each) for each in listed if each.type != "rest_pattern"]
    reads = sorted(set(_reads(node, places)))
    is_open = len(listed) > len(parameters) or _takes_unlisted_arguments(node)
    return Function(name_of(node), text(node), parameters, is_open, reads)


def _takes_unlisted_arguments(function: Node) -> bool:
    """What `bind` gives a plain function as `this` is an argument too."""
    unlisted = {"arguments", "this"} if function.type == "function_declaration" else {"arguments"}
    return any(node.child_count == 0 and text(node) in unlisted for node in walk(function))


def _parameter(node: Node) -> Parameter:
    optional = node.type == "assignment_pattern"
    pattern = field(node, "left") if optional else node
    return Parameter(text(pattern) if pattern.type == "identifier" else "state", optional)


def _reads(function: Node, places: Places) -> Iterator[str]:
    for node in walk(function):
        if node.type in VARIABLE_NAMES and not _is_unread(node):
            yield places.of(text(node), node)
        elif node.type == "member_expression" and not _is_unread(node):
            yield "." + text(field(node, "property"))
        elif node.type == _SHORTHAND or is_part(node, "key", "pair_pattern"):
            yield "." + text(node)


def _is_unread(node: Node) -> bool:
    if is_part(node, "left", "assignment_expression"):
        return True
    if text(node.parent) == f"{text(node)}.push":
        return True
    for holder in ancestors(node):
        if holder.type in ("call_expression", "assignment_expression", *FUNCTIONS):
            return is_printing(holder)
    return False
