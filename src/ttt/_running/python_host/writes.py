"""Who writes to globals and attributes: the engine itself, or code that ttt never runs."""

import ast
from collections.abc import Collection, Iterable, Iterator
from typing import Any, Literal, NamedTuple

from ttt._running.python_host.trees import (
    callee,
    functions_in,
    is_main_guard,
    locals_of,
    names_in,
    tree_of,
)

_MUTATORS = {"append", "add", "extend", "insert", "update", "setdefault", "remove", "pop"}


class Write(NamedTuple):
    name: str
    how: Literal["sets", "accumulates", "mutates"]
    value: ast.expr | None = None
    attribute: bool = False

    def changes(self, current: Any) -> bool:
        """Emptying a cache, or setting what is there already, does not."""
        if self.how != "sets" or self.value is None:
            return True
        try:
            return ast.literal_eval(self.value) not in ({}, [], current)
        except (ValueError, TypeError):
            return True


def _targets(node: ast.AST) -> Iterator[tuple[ast.expr, Write]]:
    match node:
        case ast.Assign(targets=[ast.Name() | ast.Attribute() | ast.Subscript() as target]):
            base = target.value if isinstance(target, ast.Subscript) else target
            repeats = ast.unparse(target) in map(ast.unparse, ast.walk(node.value))
            yield (
                target,
                Write("", "accumulates" if repeats and base is target else "sets", node.value),
            )
        case ast.AugAssign(target=target):
            yield target, Write("", "accumulates")
        case ast.Call(ast.Attribute(holder, method)) if method in _MUTATORS:
            yield holder, Write("", "mutates")
        case (
            ast.Name(ctx=ast.Store())
            | ast.Attribute(ctx=ast.Store())
            | ast.Subscript(ctx=ast.Store())
        ):
            yield node, Write("", "sets")


def writes_in(scope: ast.AST) -> Iterator[Write]:
    local, seen = locals_of(scope), set[ast.AST]()
    for node in ast.walk(scope):  # parents first, so a target is met with its statement
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not isinstance(
            scope, ast.FunctionDef
        ):
            yield Write(node.name, "sets")
        for target, write in _targets(node):
            if target in seen:
                continue
            seen.add(target)
            while isinstance(target, ast.Subscript):
                target = target.value
                write = write._replace(how="mutates") if write.how == "sets" else write
            if isinstance(target, ast.Attribute):
                yield write._replace(name=target.attr, attribute=True)
            elif isinstance(target, ast.Name) and target.id not in local:
                yield write._replace(name=target.id)


def _called_from(nodes: Iterable[ast.AST]) -> set[str]:
    return {callee(each) for node in nodes for each in ast.walk(node) if isinstance(each, ast.Call)}


def unrun_writes(
    filename: str, skipped_lines: Collection[int], reached: Collection[ast.AST]
) -> Iterator[Write]:
    """Those of the main guard, of skipped statements, and of the functions that only they use."""
    body = tree_of(filename).body
    unrun = [each for each in body if is_main_guard(each) or each.lineno in skipped_lines]
    functions = [each for each in functions_in(filename) if isinstance(each, ast.FunctionDef)]
    ran = [s for s in body if s not in unrun and not isinstance(s, ast.FunctionDef | ast.ClassDef)]
    at_load, known = _called_from(ran) | {"__init__"}, 0
    while known < len(at_load):
        known = len(at_load)
        at_load |= _called_from(each for each in functions if each.name in at_load)
    only_at_load = at_load - _called_from(unrun)
    inside_reached = {node for scope in reached for node in ast.walk(scope)}
    used = names_in(tree_of(filename)) - only_at_load
    for scope in (*unrun, *(f for f in functions if f.name in used and f not in inside_reached)):
        yield from writes_in(scope)
