"""Rewrites the statements that run as a file loads, so that a whole game's script can be loaded.

JavaScript cannot reach into a file's scope, or go on after a statement that fails. So each file
hands its names to the host, and each statement is guarded: see `function_host/start_up.cjs`.
"""

from collections.abc import Iterator

from tree_sitter import Node

from ttt._subjects.runtimes.javascript.rewriting.edits import Edits
from ttt._subjects.runtimes.javascript.rewriting.syntax import (
    FUNCTIONS,
    field,
    last_word,
    outside_functions,
    parts,
    without_brackets,
)
from ttt._subjects.runtimes.javascript.rewriting.variables import (
    VARIABLE_DECLARATIONS,
    accessors,
    declared_by,
)

_WHEN_LOADED = {"DOMContentLoaded", "load", "onload", "ready", "$", "jQuery"}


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


def guard_statements(scope: Node, is_main: bool, edits: Edits) -> None:
    for statement in statements_of(scope):
        line = statement.start_point.row + 1 if is_main else 0
        declaration = statement.child_by_field_name("declaration") or statement
        if declaration.type in VARIABLE_DECLARATIONS:
            for declarator in parts(declaration):
                value = declarator.child_by_field_name("value")
                if value and _can_be_guarded(value):
                    edits.wrap(value, "__ttt.guard(()=>(", f"),{line})")
        elif not statement.type.endswith(("_declaration", "import_statement", "export_statement")):
            ending = f";__ttt.end({line})}}catch(__e){{__ttt.skip(__e,{line})}}"
            edits.wrap(statement, "try{__ttt.begin();", ending)


def _can_be_guarded(value: Node) -> bool:
    """Inside the guard a function would lose its name, and `await` would be an error."""
    if value.type in FUNCTIONS or value.type == "class":
        return False
    pauses = ("await_expression", "yield_expression")
    return not any(node.type in pauses for node in outside_functions(value))
