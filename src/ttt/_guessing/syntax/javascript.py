"""JavaScript source as a simple tree."""

from typing import TYPE_CHECKING

from ttt._guessing.reading import token
from ttt._guessing.syntax.nodes import Kind, Node, assignment, update
from ttt._model.arguments import json_or_text
from ttt._running.javascript import syntax

if TYPE_CHECKING:
    from tree_sitter import Node as Parsed

_KINDS: dict[str, Kind] = {
    "program": "block",
    "statement_block": "block",
    "else_clause": "block",
    "switch_case": "block",
    "switch_default": "block",
    "return_statement": "return",
    "spread_element": "spread",
    "array": "list",
    "array_pattern": "list",
    "object_pattern": "list",
    "subscript_expression": "cell",
    "await_expression": "either",
    "while_statement": "loop",
    "do_statement": "loop",
    "for_statement": "loop",
}
_OPERATORS: dict[str, Kind] = {
    "==": "equal",
    "===": "equal",
    "!=": "unequal",
    "!==": "unequal",
    "||": "either",
    "??": "either",
}


def parse(source: str) -> Node:
    tree = syntax.parse(source)
    done: dict[int, Node] = {}
    for node in reversed(list(syntax.walk(tree))):  # the parts before the whole, with no recursion
        parts = [done[part.id] for part in syntax.parts(node)]
        converted = _statement(node, parts) or _expression(node, parts) or _leaf(node)
        done[node.id] = converted or Node(_KINDS.get(node.type, "other"), parts=parts)
    return done[tree.id]


def _statement(node: "Parsed", parts: list[Node]) -> Node | None:
    match node.type, parts:
        case "assignment_expression" | "variable_declarator", [target, value]:
            return assignment(target, value)
        case "pair" | "field_definition", [key, value]:
            return assignment(Node("attribute", key.text.strip('"')), value)
        case "augmented_assignment_expression" | "update_expression", [target, *rest]:
            return update(target, Node("other", parts=rest))
        case "for_in_statement", [target, items, body]:
            return Node("loop", parts=[update(target, items), body])
        case "if_statement", [test, yes, *no]:
            return Node("if", parts=[test, Node("block", parts=[yes]), Node("block", parts=no)])
        case "class_declaration", [name, *heritage, body]:
            for member in body.parts:
                if member.text == "constructor":
                    member.text = name.text
            return Node("class", name.text, [*(b for each in heritage for b in each.parts), body])
    return _function(node, parts) if node.type in syntax.FUNCTIONS else None


def _expression(node: "Parsed", parts: list[Node]) -> Node | None:
    operator = syntax.text(node.child_by_field_name("operator"))
    match node.type, parts:
        case "member_expression", [owner, *_, name]:
            return Node("attribute", name.text, [owner])
        case "call_expression", [Node(text="fill"), Node(parts=[item])]:
            return Node("list", parts=[item])
        case "call_expression" | "new_expression", [function, *_, arguments]:
            return Node("call", function.text, [function, *arguments.parts])
        case "unary_expression", _ if operator in ("-", "+"):
            return Node("minus" if operator == "-" else "either", parts=parts)
        case "binary_expression", _:
            return Node(_OPERATORS.get(operator, "other"), parts=parts)
        case "ternary_expression", _:
            return Node("if", parts=parts)
        case "parenthesized_expression", [inner]:
            return inner
    return None


def _leaf(node: "Parsed") -> Node | None:
    if node.type == "string":
        return Node("constant", token("".join(map(syntax.text, syntax.parts(node)))))
    if node.type in ("number", "true", "false", "null"):
        value = json_or_text(syntax.text(node))
        return None if isinstance(value, str) else Node("constant", token(value))
    return Node("name", syntax.text(node)) if "identifier" in node.type else None


def _function(node: "Parsed", parts: list[Node]) -> Node:
    *heading, body = parts
    has_brackets = node.child_by_field_name("parameters") is not None
    written = heading[-1].parts if has_brackets else heading
    unpacked = {name.text for each in written if each.kind == "list" for name in each.walk()}
    parameters = [_parameter(each) for each in written]
    if body.kind != "block":
        body = Node("block", parts=[Node("return", parts=[body])])
    name = syntax.text(node.child_by_field_name("name"))
    function = Node("function", name, [*parameters, body])
    function.local_names = unpacked | {parameter.text for parameter in parameters}
    function.local_names |= {
        syntax.text(declared)
        for each in syntax.outside_functions(node)
        if each.type == "variable_declarator"
        for declared in syntax.walk(syntax.field(each, "name"))
    }
    return function


def _parameter(written: Node) -> Node:
    if written.kind == "other" and len(written.parts) == 2:  # as in `depth = 9`
        name, default = written.parts
        return Node("parameter", name.text, [default])
    return Node("parameter", written.text)
