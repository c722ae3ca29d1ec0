"""A change that Python source would make to a variable, if it ran."""

import ast
from collections.abc import Iterator, Sized
from typing import Any, NamedTuple

from ttt._running.python_host.scopes import Function, local_names, name_of
from ttt.engine import CLASSIC

_EMPTY = ("{}", "[]", "dict()", "list()", "set()")


class Write(NamedTuple):
    name: str
    is_attribute: bool
    value: ast.expr | None = None  # if it is simply assigned
    by_the_engine_too: bool = False  # the engine changes it in place
    may_add_it: bool = False  # an attribute that the engine asks for, and can do without

    def changes(self, current: Any) -> bool:
        """Emptying a cache, or setting what is there already, does not."""
        if self.value and ast.unparse(self.value) in _EMPTY:
            return isinstance(current, Sized) and len(current) > 0 and not self.by_the_engine_too
        if self.value is None and self.by_the_engine_too:
            return isinstance(current, Sized) and not _may_be_a_board(current)
        try:
            return not self.value or bool(ast.literal_eval(self.value) != current)
        except (ValueError, TypeError):
            return True


def _may_be_a_board(data: Sized) -> bool:
    """A board is watched as the engine writes on it. A table may be a book, or be untrained."""
    return len(data) == CLASSIC.cells if isinstance(data, dict | set) else len(data) > 0


def assignments_in(scope: ast.AST) -> Iterator[Write]:
    local = local_names(scope)
    assignments = (node for node in ast.walk(scope) if isinstance(node, ast.Assign))
    values = {target: each.value for each in assignments for target in each.targets}
    for node in ast.walk(scope):
        match node:
            case ast.Name(name, ast.Store()) if name not in local:
                yield Write(name, False, values.get(node))
            case ast.Attribute(_, name, ast.Store()):
                yield Write(name, True, values.get(node))
            case ast.Call(ast.Attribute(held, "clear")) if name_of(held) not in {*local, ""}:
                yield Write(name_of(held), isinstance(held, ast.Attribute), ast.List([]))
        if isinstance(node, Function | ast.ClassDef) and not isinstance(scope, Function):
            yield Write(node.name, is_attribute=False)
