"""Where a file changes its data: by its own hand, or by handing it to a function that does."""

import re
from collections.abc import Iterator
from typing import Literal

import msgspec
from tree_sitter import Node

from ttt._running.javascript.edits import Edits
from ttt._running.javascript.syntax import (
    FUNCTIONS,
    field,
    functions_around,
    last_word,
    name_of,
    outside_functions,
    parts,
    text,
    walk,
)
from ttt._running.javascript.variables import Places, bound_by, parameters_of

# Every method that changes an array, a map or a set, and the functions that change any object.
_MUTATORS = {"copyWithin", "fill", "pop", "push", "reverse", "shift", "sort", "splice", "unshift"}
_MUTATORS |= {"add", "clear", "delete", "set"}
_CHANGE_THEIR_FIRST = re.compile(r"(Object|Reflect)\.(assign|define|delete|set)\w*")
_EMPTY = {"[]", "{}", "new Map()", "new Set()"}
_EMPTYING = re.compile(r"\.(clear\(\)|length\s*=\s*0)$")
Holder = Literal["this", "local", "shared"]


class Write(msgspec.Struct):
    key: str
    place: str
    within: list[str]  # the keys of the functions around it
    mutates: bool  # it changes the object that is there
    empties: bool
    holder: Holder  # whose property it is
    value: str  # the text of the new value, if it is simply assigned


def writes_of(program: Node, places: Places, edits: Edits) -> list[Write]:
    """Each change to what is not its own function's. Each also tells the host when it runs."""
    found = [(node, target) for node in walk(program) if (target := _target(node))]
    lent = _Lending(program).all_that_is_changed()
    found += [(node, node) for node in lent if _base_of(node).type in ("identifier", "this")]
    writes = []
    for node, target in found:
        for write in _writes(node, target, places):
            writes.append(write)
            edits.wrap(node, f" __ttt.second(__ttt.ran.{write.key}=true,", ")")
    return writes


def _writes(node: Node, target: Node, places: Places) -> Iterator[Write]:
    is_lent = node == target
    mutates = is_lent or node.type == "call_expression" or _is_part_of_a_whole(target)
    while _is_part_of_a_whole(target) or text(target).endswith(".prototype"):
        target = field(target, "object")
    is_assigned = node.type == "assignment_expression" and not mutates
    value = text(field(node, "right")) if is_assigned else ""
    within = [places.key(function) for function in functions_around(node)]
    holder = _holder_of(target, places)
    empties = value in _EMPTY or bool(_EMPTYING.search(text(node)))
    for place in (*_places_in(target, places), *_copied_by(node)):
        yield Write(places.key(node), place, within, mutates, empties, holder, value)


def _is_part_of_a_whole(target: Node) -> bool:
    return target.type == "subscript_expression" or text(target).endswith(".length")


def _holder_of(target: Node, places: Places) -> Holder:
    if text(target.child_by_field_name("object")) == "this":
        return "this"
    base = _base_of(target)
    return "local" if places.is_local(text(base), base) else "shared"


def _target(node: Node) -> Node | None:
    if node.type in ("assignment_expression", "augmented_assignment_expression"):
        return field(node, "left")
    if node.type == "update_expression" or text(node.child_by_field_name("operator")) == "delete":
        return field(node, "argument")
    if node.type == "call_expression":
        callee = field(node, "function")
        if _CHANGE_THEIR_FIRST.fullmatch(text(callee)):
            return next(iter(parts(field(node, "arguments"))), None)
        if text(callee.child_by_field_name("property")) in _MUTATORS:
            return field(callee, "object")
    return None


def _places_in(target: Node, places: Places) -> list[str]:
    if target.type != "member_expression":
        names = [name for name in bound_by(target) if not places.is_local(name, target)]
        return [places.of(name, target) for name in names]
    return [f".{last_word(target)}"]


def _copied_by(node: Node) -> list[str]:
    """`.depth`, in `Object.assign(anything, {depth: 2})`."""
    if text(node.child_by_field_name("function")) != "Object.assign":
        return []
    pairs = (pair for source in parts(field(node, "arguments"))[1:] for pair in parts(source))
    return [f".{last_word(field(pair, 'key'))}" for pair in pairs if pair.type == "pair"]


def _base_of(target: Node) -> Node:
    while target.type in ("member_expression", "subscript_expression"):
        target = parts(target)[0]
    if text(target.child_by_field_name("function")).endswith(".getPrototypeOf"):
        return next(map(_base_of, parts(field(target, "arguments"))), target)
    return target


def _kept_in(value: Node) -> list[Node]:
    """After `const groups = {all: LINES}`, a change to `groups` may be one to `LINES`."""
    if value.type in ("array", "object", "pair", "ternary_expression", "binary_expression"):
        return [kept for part in parts(value) for kept in _kept_in(part)]
    return [value]


class _Lending:
    """`SETTINGS` is lent in `speedUp(SETTINGS)`, and in `const options = SETTINGS`."""

    def __init__(self, program: Node) -> None:
        self._program = program
        self._functions = [(name_of(n), n) for n in walk(program) if n.type in FUNCTIONS]
        self._changed: dict[Node, set[str]] = {}  # by function, the names of objects
        self._lent: dict[Node, None] = {}  # in a fixed order

    def all_that_is_changed(self) -> list[Node]:
        for scope in (self._program, *(function for _name, function in self._functions)):
            self._changed_by(scope)
        return list(self._lent)

    def _changed_by(self, scope: Node) -> set[str]:
        if scope not in self._changed:
            changed = self._changed[scope] = set()
            # Backwards, because a name is given its object before the object is changed.
            for node in reversed(list(outside_functions(scope))):
                target = _target(node)
                if target and (node.type == "call_expression" or target != _base_of(target)):
                    changed.add(text(_base_of(target)))
                for lent in self._lent_at(node, changed):
                    changed.add(text(_base_of(lent)))
                    self._lent[lent] = None
        return self._changed[scope]

    def _lent_at(self, node: Node, changed_here: set[str]) -> Iterator[Node]:
        if node.type == "variable_declarator" and text(field(node, "name")) in changed_here:
            for value in node.children_by_field_name("value"):
                yield from _kept_in(value)
        elif node.type == "for_in_statement" and text(field(node, "left")) in changed_here:
            yield from _kept_in(field(node, "right"))
        elif node.type == "assignment_pattern" and text(field(node, "left")) in changed_here:
            yield field(node, "right")  # a parameter's default
        elif node.type == "call_expression":
            called, arguments = last_word(field(node, "function")), parts(field(node, "arguments"))
            for function in (function for name, function in self._functions if name == called):
                for parameter, argument in zip(parameters_of(function), arguments, strict=False):
                    if self._changed_by(function).intersection(bound_by(parameter)):
                        yield argument
            if any(map(self._changes_what_it_is_given, arguments)):  # as in `all.forEach(reset)`
                for owner in field(node, "function").children_by_field_name("object"):
                    yield from _kept_in(owner)

    def _changes_what_it_is_given(self, callback: Node) -> bool:
        return any(
            self._changed_by(function).intersection(bound_by(parameter))
            for name, function in self._functions
            if callback == function or text(callback) == name
            for parameter in parameters_of(function)
        )
