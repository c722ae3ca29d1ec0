"""What the host needs to know of a file's text: its functions, and where it changes its data."""

from collections.abc import Iterator

import msgspec
from tree_sitter import Node

from ttt._running.javascript.edits import Edits
from ttt._running.javascript.syntax import (
    FUNCTIONS,
    ancestors,
    field,
    functions_around,
    is_part,
    is_printing,
    parts,
    text,
    walk,
)
from ttt._running.javascript.variables import VARIABLE_NAMES, Places, bound_by, parameters_of

_MUTATORS = {"add", "fill", "pop", "push", "set", "shift", "splice", "unshift"}
_SHORTHAND = "shorthand_property_identifier_pattern"  # `board` in `const {board} = game`
_EMPTY = {"[]", "{}", "new Map()", "new Set()"}


class Parameter(msgspec.Struct):
    name: str
    optional: bool


class Function(msgspec.Struct):
    name: str
    source: str
    parameters: list[Parameter]
    open: bool  # it takes any number of arguments
    reads: list[str]  # the places that it reads, other than to print them or push onto them


class Write(msgspec.Struct):
    key: str
    place: str
    within: list[str]  # the keys of the functions around it
    mutates: bool  # it changes the object that is there
    empties: bool
    value: str  # the text of the new value, if it is simply assigned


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
    return Function(_name(node), text(node), parameters, len(listed) > len(parameters), reads)


def _parameter(node: Node) -> Parameter:
    optional = node.type == "assignment_pattern"
    pattern = field(node, "left") if optional else node
    return Parameter(text(pattern) if pattern.type == "identifier" else "state", optional)


def _name(function: Node) -> str:
    """The name by which other code would call it."""
    holder = function.parent
    if holder and holder.type != "assignment_pattern":
        for part in ("name", "left", "key", "property"):
            name = holder.child_by_field_name(part)
            if name and name != function:
                return text(name.child_by_field_name("property") or name)
    return text(function.child_by_field_name("name"))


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


def writes_of(program: Node, places: Places, edits: Edits) -> list[Write]:
    """Each change to what is not its own function's. Each also tells the host when it runs."""
    writes = []
    for node in walk(program):
        for write in _writes(node, places):
            writes.append(write)
            edits.wrap(node, f" __ttt.second(__ttt.ran.{write.key}=true,", ")")
    return writes


def _writes(node: Node, places: Places) -> Iterator[Write]:
    target = _target(node)
    if target is None:
        return
    mutates = node.type == "call_expression" or target.type == "subscript_expression"
    while target.type == "subscript_expression":
        target = field(target, "object")
    is_assigned = node.type == "assignment_expression" and not mutates
    value = text(field(node, "right")) if is_assigned else ""
    within = [places.key(function) for function in functions_around(node)]
    for place in _places_in(target, places):
        yield Write(places.key(node), place, within, mutates, value in _EMPTY, value)


def _target(node: Node) -> Node | None:
    if node.type in ("assignment_expression", "augmented_assignment_expression"):
        return field(node, "left")
    if node.type == "update_expression":
        return field(node, "argument")
    if node.type == "call_expression":
        callee = field(node, "function")
        if text(callee.child_by_field_name("property")) in _MUTATORS:
            return field(callee, "object")
        if text(callee) == "Object.assign":
            return next(iter(parts(field(node, "arguments"))), None)
    return None


def _places_in(target: Node, places: Places) -> list[str]:
    if target.type != "member_expression":
        names = [name for name in bound_by(target) if not places.is_local(name, target)]
        return [places.of(name, target) for name in names]
    base = target
    while base.type in ("member_expression", "subscript_expression"):
        base = parts(base)[0]
    name = text(field(target, "property"))
    is_outer = base.type == "identifier" and not places.is_local(text(base), base)
    return [f".{name}"] if name != "length" and (is_outer or base.type == "this") else []
