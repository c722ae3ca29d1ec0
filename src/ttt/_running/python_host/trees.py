"""The syntax trees of the engine's code."""

import ast
from collections.abc import Iterable
from functools import cache
from importlib.util import decode_source
from pathlib import Path
from types import FunctionType

Function = ast.FunctionDef | ast.Lambda
Scope = tuple[str, ast.AST]  # a file, and a function or a module in it


def source_of(path: Path) -> str:
    data = path.read_bytes()
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return data.decode("utf-16")
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeDecodeError):  # saved by an old Windows editor
        return data.decode("cp1252", errors="replace")


def is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test)


@cache
def tree_of(filename: str) -> ast.Module:
    try:
        return ast.parse(source_of(Path(filename)))
    except (OSError, SyntaxError, ValueError):  # typed at a prompt, for one
        return ast.Module([], [])


@cache
def top_level(filename: str) -> ast.Module:
    return ast.Module([each for each in tree_of(filename).body if not is_main_guard(each)], [])


@cache
def functions_in(filename: str) -> list[Function]:
    return [node for node in ast.walk(tree_of(filename)) if isinstance(node, Function)]


def scopes_of(functions: Iterable[FunctionType]) -> set[Scope]:
    def first_line(node: Function) -> int:
        return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))

    return {
        (code.co_filename, node)
        for code in (function.__code__ for function in functions)
        for node in functions_in(code.co_filename)
        if first_line(node) == code.co_firstlineno
    }


def callee(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def names_in(node: ast.AST) -> set[str]:
    """Variables and attributes alike."""
    return {getattr(each, "id", None) or getattr(each, "attr", "") for each in ast.walk(node)} - {
        ""
    }


def locals_of(scope: ast.AST) -> set[str]:
    if not isinstance(scope, ast.FunctionDef):
        return set()
    nodes = list(ast.walk(scope))
    shared = {name for n in nodes if isinstance(n, ast.Global | ast.Nonlocal) for name in n.names}
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    # A parameter with a default may be a counter that outlives the call.
    required = scope.args.args[: len(scope.args.args) - len(scope.args.defaults)]
    return (stored | {parameter.arg for parameter in required}) - shared
