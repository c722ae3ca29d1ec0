"""Hooks what a time passes through on its way to being printed, for `function_host/taint.cjs`."""

from tree_sitter import Node

from ttt._subjects.runtimes.javascript.rewriting.edits import Edits
from ttt._subjects.runtimes.javascript.rewriting.syntax import is_part, text, walk

_CONVERSIONS = {"Boolean", "Number", "String", "parseFloat", "parseInt", "JSON.stringify"}
_CONVERSIONS |= {"Math.abs", "Math.max", "Math.min"}


def hook_conversions(program: Node, edits: Edits) -> None:
    for node in walk(program):
        if node.type == "template_string" and not is_part(node, "arguments", "call_expression"):
            edits.wrap(node, " __ttt.template")
        elif is_part(node, "function", "call_expression") and text(node) in _CONVERSIONS:
            edits.wrap(node, " __ttt.converting(", ")")
