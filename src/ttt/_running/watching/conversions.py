"""Lets a followed value pass through `int()`, `len()`, an f-string and the like.

Python insists on a real value from those, which would end the trail, and so the proof. In the
engine's own files, each such call is therefore sent through `_convert`, which follows the result.
"""

import ast
import builtins
import datetime
import json
import operator
from collections.abc import Callable
from typing import Any

from ttt._running.watching.followed import cause_of, follow, is_followed, plain

_CONVERT = "_ttt_convert_"
_REMAINDER = "_ttt_remainder_"
# A name says only where to look. What is trusted is the function that it turns out to stand for.
_OF_NUMBERS: tuple[Any, ...] = (int, float, len, min, max, sum)
_OF_CONTAINERS: tuple[Any, ...] = (json.dumps, datetime.timedelta, operator.mod)
_METHODS = ("format", "fromtimestamp")  # of a string, and of the class `datetime`
_NAMES = {*_METHODS, *(function.__name__ for function in _OF_NUMBERS + _OF_CONTAINERS)}
_OF_NUMBERS_BY_ID = set(map(id, _OF_NUMBERS))


def _convert(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    if id(function) in _OF_NUMBERS_BY_ID:  # these are called so often that the test must be quick
        needs_help = "key" not in kwargs and any(map(is_followed, args))
    else:
        owner = getattr(function, "__self__", None)
        is_method = type(owner) is str or owner is datetime.datetime
        needs_help = is_method or any(function is each for each in _OF_CONTAINERS)
    if needs_help and (cause := cause_of((args, kwargs))):
        return follow(function(*plain(args), **plain(kwargs)), cause)
    return function(*args, **kwargs)


def _converted(function: ast.expr, args: list[ast.expr], keywords: list[ast.keyword]) -> ast.Call:
    return ast.Call(ast.Name(_CONVERT, ast.Load()), [function, *args], keywords)


class _Rewriter(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        if name not in _NAMES:
            return node
        return ast.copy_location(_converted(node.func, node.args, node.keywords), node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.BinOp(ast.Constant(str()), ast.Mod()):
                remainder = ast.Name(_REMAINDER, ast.Load())
                return ast.copy_location(_converted(remainder, [node.left, node.right], []), node)
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        parts: list[ast.expr] = []
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                part.value = self.visit(part.value)
            parts.append(ast.JoinedStr([part]))
        join = ast.Attribute(ast.Constant(""), "join", ast.Load())
        return ast.copy_location(_converted(join, [ast.Tuple(parts, ast.Load())], []), node)


def rewritten(tree: ast.Module) -> ast.Module:
    """For the engine's own files. Without it, `int(elapsed)` counts as steering."""
    return ast.fix_missing_locations(_Rewriter().visit(tree))  # type: ignore[no-any-return]


def start_following() -> None:
    vars(builtins)[_CONVERT] = _convert


def install() -> None:
    # Until there is something to follow, the call is passed on at almost no cost.
    vars(builtins).update({_CONVERT: operator.call, _REMAINDER: operator.mod})
