"""Rewrites an engine's file so that `function_host/snapshot.cjs` can see its variables."""

from tree_sitter import Node

from ttt._subjects.runtimes.javascript.rewriting.edits import Edits
from ttt._subjects.runtimes.javascript.rewriting.start_up import statements_of
from ttt._subjects.runtimes.javascript.rewriting.syntax import (
    FUNCTIONS,
    functions_around,
    is_part,
    parts,
    text,
    walk,
)
from ttt._subjects.runtimes.javascript.rewriting.variables import (
    Places,
    accessors,
    names_in,
    variables_of,
)


def show_variables(program: Node, places: Places, edits: Edits) -> None:
    """Have each scope hand the host those of its variables that can outlive a call."""
    for node in walk(program):
        if node.type in ("program", "statement_block") or is_part(node, "body", "arrow_function"):
            _show_scope(node, places, edits)
        elif node.type == "class_body":
            _show_private_fields(node, places, edits)


def _show_scope(scope: Node, places: Places, edits: Edits) -> None:
    names = variables_of(scope)
    if not any(_is_generator(function) for function in functions_around(scope)[:1]):
        names &= names_in(node for node in walk(scope) if node.type in (*FUNCTIONS, "class_body"))
    if not names:
        return
    show = _showing(f"{places.key(scope)}_{scope.type}", places.accessors(names, scope))
    if scope.type not in ("program", "statement_block"):
        edits.wrap(scope, f"({show},", ")")
    elif statements := statements_of(scope):
        edits.wrap(statements[0], f";{show};")


def _is_generator(function: Node) -> bool:
    return any(child.type == "*" for child in function.children)


def _show_private_fields(body: Node, places: Places, edits: Edits) -> None:
    fields: dict[str, dict[str, str]] = {}
    for member in parts(body):
        name = text(member.child_by_field_name("property"))
        if name.startswith("#"):
            kind = "static" if member.children[0].type == "static" else ""
            fields.setdefault(kind, {})[f".{name}"] = f"this.{name}"
    for kind, found in fields.items():
        show = _showing(places.key(body) + kind, accessors(found))
        edits.wrap(body.children[0], "", f"{kind} #__ttt{kind}={show};")


def _showing(key: str, variables: str) -> str:
    return f'__ttt.seenEnough.{key}||__ttt.show("{key}",{variables})'
