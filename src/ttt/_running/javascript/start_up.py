"""Rewrites the statements that run as a file loads, so that a whole game's script can be loaded.

JavaScript cannot reach into a file's scope, or go on after a statement that fails. So each file
hands its names to the host, and each statement is guarded: see `node_host/start_up.cjs`.
"""

import json
import re
from collections.abc import Iterator

from tree_sitter import Node

from ttt._running.javascript.edits import Edits
from ttt._running.javascript.syntax import (
    FUNCTIONS,
    field,
    last_word,
    outside_functions,
    parts,
    text,
    without_brackets,
)
from ttt._running.javascript.variables import (
    VARIABLE_DECLARATIONS,
    Places,
    accessors,
    declared_by,
)

_WHEN_LOADED = {"DOMContentLoaded", "load", "onload", "ready", "$", "jQuery"}
_AS_A_PROGRAM = re.compile(r"require\.main|module\.parent|import\.meta\.main|process\.argv\[1]")


def statements_of(scope: Node) -> list[Node]:
    """Without those that must stay first, such as "use strict"."""
    return [each for each in parts(scope) if not _must_stay_first(each)]


def _must_stay_first(statement: Node) -> bool:
    if statement.type == "expression_statement":
        return parts(statement)[0].type == "string"
    return statement.type == "hash_bang_line"


def start_up_scopes(scope: Node) -> Iterator[Node]:
    """The program, and the bodies of functions that only wrap it, as a load handler does."""
    yield scope
    for statement in parts(scope):
        if statement.type == "expression_statement":
            for wrapper in map(without_brackets, _run_at_start(parts(statement)[0])):
                if wrapper.type in FUNCTIONS and field(wrapper, "body").type == "statement_block":
                    yield from start_up_scopes(field(wrapper, "body"))


def _run_at_start(expression: Node) -> list[Node]:
    expression = without_brackets(expression.child_by_field_name("argument") or expression)
    if expression.type == "assignment_expression":
        is_handler = last_word(field(expression, "left")) in _WHEN_LOADED
        return [field(expression, "right")] if is_handler else []
    if expression.type != "call_expression":
        return []
    callee, arguments = field(expression, "function"), parts(field(expression, "arguments"))
    if any(last_word(each) in _WHEN_LOADED for each in [callee, *arguments[:1]]):
        return arguments
    return [callee]


def expose_names(scope: Node, edits: Edits) -> None:
    statements = statements_of(scope)
    names = {name: name for statement in statements for name in declared_by(statement)}
    if names:
        edits.wrap(statements[0], f";__ttt.expose({accessors(names)});")


def guard_statements(scope: Node, places: Places, edits: Edits) -> None:
    for statement in statements_of(scope):
        targets = json.dumps([places.of(name, statement) for name in _set_by(statement)])
        declaration = statement.child_by_field_name("declaration") or statement
        if declaration.type in VARIABLE_DECLARATIONS:
            for declarator in parts(declaration):
                value = declarator.child_by_field_name("value")
                if value and _can_be_guarded(value):
                    edits.wrap(value, "__ttt.guard(()=>(", f"),{targets})")
        elif not statement.type.endswith(("_declaration", "import_statement", "export_statement")):
            ending = f";__ttt.end({targets})}}catch(__e){{__ttt.skip(__e,{targets})}}"
            edits.wrap(statement, "try{__ttt.begin();", ending)


def unsettle_what_differs_as_a_program(scope: Node, places: Places, edits: Edits) -> None:
    """`const depth = require.main === module ? 3 : 9`, and what is made from that."""
    differing: set[str] = set()
    for statement in statements_of(scope):
        if statement.type not in VARIABLE_DECLARATIONS:
            continue
        nodes = list(outside_functions(statement))
        members = (text(node) for node in nodes if node.type.endswith("_expression"))
        names = {text(node) for node in nodes if node.type == "identifier"}
        if names & differing or any(map(_AS_A_PROGRAM.fullmatch, members)):
            differing.update(declared_by(statement))
    if differing:
        first = statements_of(scope)[0]
        found = json.dumps([places.of(name, first) for name in sorted(differing)])
        edits.wrap(first, f";__ttt.unsettle({found});")


def _set_by(statement: Node) -> list[str]:
    assignments = [n for n in outside_functions(statement) if n.type == "assignment_expression"]
    targets = [field(assignment, "left") for assignment in assignments]
    return declared_by(statement) + [text(each) for each in targets if each.type == "identifier"]


def _can_be_guarded(value: Node) -> bool:
    """Inside the guard a function would lose its name, and `await` would be an error."""
    if value.type in FUNCTIONS or value.type == "class":
        return False
    pauses = ("await_expression", "yield_expression")
    return not any(node.type in pauses for node in outside_functions(value))
