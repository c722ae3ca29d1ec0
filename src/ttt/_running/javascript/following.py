"""Rewrites an engine's file so that the host can see its variables, and follow values through it.

`node_host/memory.cjs` looks at the variables, and `node_host/marks.cjs` follows the values.
"""

from tree_sitter import Node

from ttt._running.javascript.edits import Edits
from ttt._running.javascript.start_up import statements_of
from ttt._running.javascript.syntax import (
    FUNCTIONS,
    field,
    functions_around,
    is_part,
    is_plain_name,
    is_printing,
    parts,
    text,
    walk,
)
from ttt._running.javascript.variables import Places, accessors, names_in, variables_of

_CONVERSIONS = {"Boolean", "Number", "String", "parseFloat", "parseInt", "JSON.stringify"}
_CONVERSIONS |= {"Math.abs", "Math.max", "Math.min"}
_EFFECTS = ("assignment_expression", "update_expression", "call_expression", "new_expression")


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


def follow_values(program: Node, places: Places, edits: Edits) -> None:
    """Hook what a count or a time passes through on its way to being printed."""
    for node in walk(program):
        if node.type == "update_expression":
            _hook_step(node, places, edits)
        elif node.type == "template_string" and not is_part(node, "arguments", "call_expression"):
            edits.wrap(node, " __ttt.template")
        elif is_part(node, "function", "call_expression") and text(node) in _CONVERSIONS:
            edits.wrap(node, " __ttt.following(", ")")
        elif node.type == "if_statement" and _only_prints(node):
            _unmark_operands(field(node, "condition"), edits)


def _unmark_operands(node: Node, edits: Edits) -> None:
    operator = text(node.child_by_field_name("operator"))
    if operator in ("in", "typeof", "delete"):
        return
    if node.type in ("binary_expression", "unary_expression", "parenthesized_expression"):
        for part in parts(node):
            _unmark_operands(part, edits)
    else:
        edits.wrap(node, " __ttt.unmarked((", "))")


def _hook_step(step: Node, places: Places, edits: Edits) -> None:
    target, operator = field(step, "argument"), field(step, "operator")
    name = text(target)
    if not is_plain_name(target) or places.is_local(name, step):
        return
    change = 1 if operator.type == "++" else -1
    is_prefix = operator.start_byte < target.start_byte
    result = "second" if is_prefix else "first"
    edits.replace(operator, "")
    edits.wrap(
        step, f" __ttt.{result}(__ttt.stepped({name},0),", f"=__ttt.stepped({name},{change}))"
    )


def _only_prints(statement: Node) -> bool:
    """Whether nothing but the console can tell which way an `if` went."""
    condition = field(statement, "condition")
    if any(node.type in ("&&", "||", "??") for each in walk(condition) for node in each.children):
        return False
    for branch in parts(statement):
        for node in walk(branch) if branch != condition else ():
            if node.type.endswith(("_statement", "_declaration")):
                if node.type != "expression_statement":
                    return False
            elif node.type.endswith(_EFFECTS) and not _is_output(node):
                return False
    return True


def _is_output(node: Node) -> bool:
    return is_printing(node) or text(node.child_by_field_name("function")).endswith(".toFixed")
