"""What the host needs to know of a file's text: its functions and their parameters."""

from typing import Literal

import msgspec
from tree_sitter import Node

from ttt._subjects.runtimes.javascript.rewriting.edits import Edits
from ttt._subjects.runtimes.javascript.rewriting.syntax import FUNCTIONS, field, text, walk
from ttt._subjects.runtimes.javascript.rewriting.variables import Places, parameters_of
from ttt._subjects.runtimes.protocol import Function, Parameter

_KINDS: dict[str, Literal["text", "number", "flag"]] = {
    "string": "text",
    "number": "number",
    "true": "flag",
    "false": "flag",
}


class Facts(msgspec.Struct):
    source: str
    is_main: bool
    functions: dict[str, Function]


def functions_of(program: Node, places: Places, edits: Edits) -> dict[str, Function]:
    """Also leaves each function's key in its text, where the host can find it."""
    functions = {}
    for node in walk(program):
        if node.type in FUNCTIONS:
            key = places.key(node)
            functions[key] = _function(node)
            opening = node.child_by_field_name("parameter") or field(node, "parameters").children[0]
            edits.wrap(opening, "", f"/*ttt {key}*/")
    return functions


def _function(node: Node) -> Function:
    listed = parameters_of(node)
    parameters = [_parameter(each) for each in listed if each.type != "rest_pattern"]
    is_open = len(listed) > len(parameters) or _takes_unlisted_arguments(node)
    return Function("", text(node), parameters, is_open)


def _takes_unlisted_arguments(function: Node) -> bool:
    """What `bind` gives a plain function as `this` is an argument too."""
    unlisted = {"arguments", "this"} if function.type == "function_declaration" else {"arguments"}
    return any(node.child_count == 0 and text(node) in unlisted for node in walk(function))


def _parameter(node: Node) -> Parameter:
    optional = node.type == "assignment_pattern"
    pattern = field(node, "left") if optional else node
    takes = _KINDS.get(field(node, "right").type) if optional else None
    name = text(pattern) if pattern.type == "identifier" else "state"
    return Parameter(name, optional, takes=takes or "")
