"""Names in Python source, and which others each one leads to."""

import ast
from collections.abc import Callable, Iterable, Sequence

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


def names_mentioned(scopes: Iterable[ast.AST]) -> set[str]:
    """Globals and attributes alike."""
    names = set()
    for scope in scopes:
        local = local_names(scope)
        for node in ast.walk(scope):
            if not (isinstance(node, ast.Name) and node.id in local):
                names.add(name_of(node) or attribute_asked_for(node))
    return names - {""}


def attribute_asked_for(node: ast.AST) -> str:
    """The name in quotes, as in `getattr(options, "depth", 9)`. It need not exist."""
    match node:
        case ast.Call(ast.Name("getattr" | "hasattr"), [_, ast.Constant(str() as name), *_]):
            return name
    return ""


def names_called(scopes: Iterable[ast.AST]) -> set[str]:
    nodes = (node for scope in scopes for node in ast.walk(scope))
    return {name_of(node.func) for node in nodes if isinstance(node, ast.Call)}


def names_reached(
    names: set[str],
    definitions: Sequence[Function | ast.Assign],
    leads_to: Callable[[Iterable[ast.AST]], set[str]],
) -> set[str]:
    """These names, those that their definitions lead to, and so on."""

    def is_named(definition: Function | ast.Assign) -> bool:
        if isinstance(definition, ast.Assign):
            return name_of(definition.targets[0]) in names
        return definition.name in names or definition.name == "__call__"

    while more := leads_to([each for each in definitions if is_named(each)]) - names:
        names = names | more
    return names
