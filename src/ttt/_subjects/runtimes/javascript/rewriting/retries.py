"""Hooks code that rolls again until it likes the outcome, as in "pick cells until one is free".

Such code could be explored for ever. But if a turn starts in just the state that the last one did,
all that it can lead to is explored from there already. `retries.cjs` compares the states.
"""

import json
from collections.abc import Iterator

from tree_sitter import Node

from ttt._subjects.runtimes.javascript.rewriting.edits import Edits
from ttt._subjects.runtimes.javascript.rewriting.rolls import may_roll
from ttt._subjects.runtimes.javascript.rewriting.start_up import statements_of
from ttt._subjects.runtimes.javascript.rewriting.syntax import (
    FUNCTIONS,
    ancestors,
    field,
    functions_around,
    is_part,
    name_of,
    outside_functions,
    parts,
    text,
    walk,
)
from ttt._subjects.runtimes.javascript.rewriting.variables import (
    VARIABLE_DECLARATIONS,
    VARIABLE_NAMES,
    Places,
    bound_by,
    declared_by,
    names_in,
    parameters_of,
    variables_of,
)


def hook_retries(program: Node, places: Places, edits: Edits) -> None:
    rolling = [node for node in walk(program) if node.type in FUNCTIONS and may_roll(text(node))]
    for function in rolling:
        _hook_recursion(function, places, edits)
    helpers = {name_of(function) for function in rolling}
    for node in walk(program):
        is_loop = node.type in ("while_statement", "do_statement", "for_statement")
        if is_loop and (may_roll(text(node)) or helpers & names_in([node])):
            _hook_loop(node, program, places, edits)


def _hook_loop(loop: Node, program: Node, places: Places, edits: Edits) -> None:
    if loop.child_by_field_name("increment") or not functions_around(loop):
        return
    if any(node.type == "yield_expression" for node in walk(loop)):
        return  # whoever takes its values moves on between its turns
    body = field(loop, "body")
    overwritten = [places.of(name, body) for name in _overwritten_first(body, program, places)]
    state = f"{places.accessors(_variables_around(body), body)},this,{json.dumps(overwritten)}"
    labelled = loop
    while labelled.parent and labelled.parent.type == "labeled_statement":
        labelled = labelled.parent
    edits.wrap(labelled, "{const __turns=__ttt.turns();", "}")
    edits.wrap(body, f"{{__turns.isWanted()&&__turns.start({state});", "}")


def _variables_around(node: Node) -> set[str]:
    """All but those at the top level, which the host sees anyway."""
    names = set()
    for holder in ancestors(node):
        if holder.type == "statement_block" or is_part(holder, "body", "arrow_function"):
            names |= variables_of(holder)
        elif holder.type == "for_in_statement":
            names.update(declared_by(holder))
        elif start := holder.child_by_field_name("initializer"):
            names.update(declared_by(start))
    return names


def _overwritten_first(body: Node, program: Node, places: Places) -> Iterator[str]:
    """The variables that a turn sets before anything can read them. Their old value is no state."""
    values: list[Node] = []
    for name, value in _leading_assignments(body):
        values.append(value)
        callees = [each for part in values for each in walk(part) if _is_callee(each)]
        only_math = all(text(callee).startswith(("Math.", "parseInt")) for callee in callees)
        if name not in names_in(values) and (only_math or _is_private(name, body, program, places)):
            yield name


def _leading_assignments(body: Node) -> Iterator[tuple[str, Node]]:
    for statement in parts(body) if body.type == "statement_block" else [body]:
        if statement.type not in (*VARIABLE_DECLARATIONS, "expression_statement"):
            return
        for part in parts(statement):
            name = part.child_by_field_name("name") or part.child_by_field_name("left")
            value = part.child_by_field_name("value") or part.child_by_field_name("right")
            is_assignment = part.type in ("variable_declarator", "assignment_expression")
            if not (is_assignment and name and value and name.type == "identifier"):
                return
            yield text(name), value


def _is_callee(node: Node) -> bool:
    return is_part(node, "function", "call_expression")


def _is_private(name: str, body: Node, program: Node, places: Places) -> bool:
    """Whether no other function uses the variable."""
    uses = [each for each in walk(program) if each.type in VARIABLE_NAMES and text(each) == name]
    same = [each for each in uses if places.of(name, each) == places.of(name, body)]
    return all(functions_around(each)[:1] in ([], functions_around(body)[:1]) for each in same)


def _hook_recursion(function: Node, places: Places, edits: Edits) -> None:
    """A function that ends by calling itself is a loop too."""
    body = field(function, "body")
    calls = [node for node in outside_functions(body) if _is_last_act(node, function)]
    if not calls or body.type != "statement_block":
        return
    parameters = {name for each in parameters_of(function) for name in bound_by(each)}
    state = places.accessors(parameters | _variables_around(function), body)
    key = places.key(function)
    start = f';const __again=__ttt.turns("{key}");__again.isWanted()&&__again.start({state},this);'
    edits.wrap(statements_of(body)[0], start)
    for call in calls:
        edits.wrap(call, " __ttt.second(__again.handOn(),", ")")


def _is_last_act(call: Node, function: Node) -> bool:
    if call.type != "call_expression":
        return False
    if text(field(call, "function")).removeprefix("this.") != name_of(function):
        return False
    if any(each.type != "identifier" for each in parts(field(call, "arguments"))):
        return False
    returns = [node for node in outside_functions(function) if node.type == "return_statement"]
    is_returned = False
    node = call
    for holder in ancestors(call):
        if holder == function:
            return is_returned or not any(parts(each) for each in returns)
        is_returned |= holder.type == "return_statement"
        if not _adds_nothing(holder, node, is_returned):
            return False
        node = holder
    return False


def _adds_nothing(holder: Node, part: Node, is_returned: bool) -> bool:
    """Whether nothing is left for the holder to do once this part of it has run."""
    match holder.type:
        case "statement_block":
            return is_returned or parts(holder)[-1] == part
        case "if_statement" | "ternary_expression":
            return part != field(holder, "condition")
    return holder.type in ("return_statement", "expression_statement", "else_clause")
