"""Rewrites JavaScript so that every outcome of `Math.random` can be tried.

Under `rolls.js`, `Math.random()` returns an object that has no value yet. JavaScript cannot
overload operators, so `a * b` becomes `__ttt.operators["*"](a, b)`. Code that was not rewritten
still runs correctly: it forces a value on the roll, and the run then counts as a sample.
"""

from tree_sitter import Node

from ttt._subjects.runtimes.javascript.rewriting.edits import Edits
from ttt._subjects.runtimes.javascript.rewriting.syntax import (
    field,
    is_plain_name,
    parse,
    parts,
    text,
    walk,
    without_brackets,
)

_ARITHMETIC = {"+", "-", "*", "/"}
_COMPARISONS = {"<", "<=", ">", ">=", "==", "!=", "===", "!=="}
_BITWISE = {"|", "^", "<<", ">>", ">>>"}


def rewrite_for_rolls(source: str) -> str:
    """A script or a module that does the same, line for line, and lets rolls be enumerated."""
    if not may_roll(source):
        return source
    program = parse(source)
    if program.has_error:
        return source
    edits = Edits(source)
    hook_rolls(program, edits)
    return edits.applied()


def may_roll(source: str) -> bool:
    """Only saves time: a wrong "no" can cost a proof, but cannot make one."""
    return "rand" in source.lower()


def hook_rolls(program: Node, edits: Edits) -> None:
    for node in walk(program):
        match node.type:
            case "binary_expression":
                _hook_binary(node, edits)
            case "augmented_assignment_expression":
                _hook_assignment(node, edits)
            case "unary_expression":
                _hook_unary(node, edits)
            case "if_statement" | "while_statement" | "do_statement":
                edits.wrap(field(node, "condition"), "(__ttt.tested(", "))")
            case "ternary_expression" | "for_statement":
                _hook_condition(field(node, "condition"), edits)
            case "switch_statement":
                edits.wrap(field(node, "value"), "(__ttt.plain(", "))")
            case "switch_case":
                edits.wrap(field(node, "value"), " __ttt.plain((", "))")


def _hook_condition(condition: Node, edits: Edits) -> None:
    if condition.type == "expression_statement":  # in a `for`, to older grammars
        condition = parts(condition)[0]
    if condition.type != "empty_statement":
        edits.wrap(condition, " __ttt.tested((", "))")


def _hook_binary(node: Node, edits: Edits) -> None:
    operator = field(node, "operator")
    if operator.type in ("&&", "||", "??"):
        edits.wrap(field(node, "left"), " __ttt.tested(", ")")
    elif operator.type in _ARITHMETIC | _COMPARISONS | _BITWISE:
        edits.wrap(node, f' __ttt.operators["{operator.type}"](', ")")
        edits.replace(operator, ",")


def _hook_assignment(node: Node, edits: Edits) -> None:
    target, operator = field(node, "left"), field(node, "operator")
    sign = operator.type.removesuffix("=")
    if is_plain_name(target) and sign in _ARITHMETIC:
        edits.replace(operator, "=")
        edits.wrap(field(node, "right"), f' __ttt.operators["{sign}"]({text(target)},', ")")


def _hook_unary(node: Node, edits: Edits) -> None:
    operator, argument = field(node, "operator"), field(node, "argument")
    name = without_brackets(argument)
    if operator.type in ("-", "+", "~"):
        edits.wrap(node, f' __ttt.prefixes["{operator.type}"](', ")")
        edits.replace(operator, "")
    elif operator.type == "!":
        edits.wrap(argument, " __ttt.tested(", ")")
    elif operator.type == "typeof" and name.type == "identifier":
        # The name may not be declared, so it is read only once it is known to hold an object.
        edits.wrap(node, " __ttt.typeOfName(", f",()=>{text(name)})")
    elif operator.type == "typeof":
        edits.wrap(argument, " __ttt.ofSameType(", ")")
