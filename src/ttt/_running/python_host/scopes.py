"""Names in Python source."""

import ast

Function = ast.FunctionDef | ast.AsyncFunctionDef


def name_of(node: ast.AST) -> str:
    """Of a variable or an attribute."""
    return getattr(node, "id", "") or getattr(node, "attr", "")


def local_names(scope: ast.AST) -> set[str]:
    if not isinstance(scope, Function | ast.Lambda):
        return set()
    local, shared = set(), set()
    for node in ast.walk(scope):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                local.add(name)
            case ast.Global(names) | ast.Nonlocal(names):
                shared.update(names)
    return local - shared
