"""Which names belong to a Python function."""

import ast

Function = ast.FunctionDef | ast.AsyncFunctionDef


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
