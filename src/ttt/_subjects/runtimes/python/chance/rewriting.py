"""Rewrites the engine's own files, wherever Python would use a value without telling it."""

import ast
import builtins
import operator
import sys
from typing import Any

from ttt._subjects.runtimes.python.chance import conversions
from ttt._subjects.runtimes.python.chance.hashes import watched_hash
from ttt._subjects.runtimes.python.chance.taint import may_have_caused, used
from ttt._subjects.runtimes.python.chance.watcher import watcher


def _note_refusal() -> None:
    """Sees whether C code has refused a stand-in. If that is caught, the real path is never run."""
    error = sys.exception()
    if error and may_have_caused(error):
        watcher.note_source(watcher.last_taint)
    elif isinstance(error, TypeError) and watcher.rolls and watcher.rolls.gave_a_float:
        watcher.note_source("a random float that it hands to other code")


_HOOKS = {
    "remainder": operator.mod,
    "hash": watched_hash,
    "use": used,
    "note_refusal": _note_refusal,
    "refusal": Exception,
}


def _hook(name: str) -> ast.expr:
    return ast.Name(f"_ttt_{name}_", ast.Load())


def _converted(function: ast.expr, args: list[ast.expr], keywords: list[ast.keyword]) -> ast.Call:
    return ast.Call(ast.Name(conversions.CONVERT, ast.Load()), [function, *args], keywords)


def _used(value: ast.expr) -> ast.Call:
    return ast.Call(_hook("use"), [value], [])


def _is_none(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


class _Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self._numbers: dict[tuple[type, float], float] = {}

    def visit(self, node: ast.AST) -> Any:
        return ast.copy_location(super().visit(node), node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        match node:
            case ast.Call(_, [value], []) if not isinstance(value, ast.Starred):
                if name == "hash":
                    return ast.Call(_hook("hash"), [node.func, value], [])
                if name == "type":
                    return _converted(node.func, [value], [])
        return (
            _converted(node.func, node.args, node.keywords) if name in conversions.NAMES else node
        )

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.BinOp(ast.Constant(str()), ast.Mod()):
                return _converted(_hook("remainder"), [node.left, node.right], [])
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        parts: list[ast.expr] = []
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                part.value = self.visit(part.value)
            parts.append(ast.JoinedStr([part]))
        join = ast.Attribute(ast.Constant(""), "join", ast.Load())
        return _converted(join, [ast.Tuple(parts, ast.Load())], [])

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """`is` asks nothing of its operands. None is never tainted, so a test for it is safe."""
        self.generic_visit(node)
        has_is = any(isinstance(each, ast.Is | ast.IsNot) for each in node.ops)
        if not has_is or all(map(_is_none, node.comparators)):
            return node
        checked = ast.Compare(_used(node.left), node.ops, list(map(_used, node.comparators)))
        if any(isinstance(each, ast.Call | ast.Attribute) for each in ast.walk(node)):
            return checked  # a call or a property may be the first to read the clock
        # A search may test `cell is EMPTY` millions of times, with no taint anywhere.
        return ast.IfExp(ast.Name(conversions.IS_TAINTING, ast.Load()), checked, node)

    def visit_Match(self, node: ast.Match) -> ast.AST:
        """`case True` is an `is` too."""
        self.generic_visit(node)
        patterns = [each for case in node.cases for each in ast.walk(case.pattern)]
        if any(isinstance(each, ast.MatchSingleton) for each in patterns):
            node.subject = _used(node.subject)
        return node

    def visit_Try(self, node: ast.Try | ast.With) -> ast.AST:
        self.generic_visit(node)
        note = ast.Expr(ast.Call(_hook("note_refusal"), [], []))
        handler = ast.ExceptHandler(_hook("refusal"), None, [note, ast.Raise()])
        node.body = [ast.Try(node.body, [handler], [], [])]
        return node

    def visit_With(self, node: ast.With) -> ast.AST:
        """It may catch errors, as `contextlib.suppress` does."""
        return self.visit_Try(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        """Python makes a file's equal constants one object, so that `cell is CROSS` holds."""
        if type(node.value) is str:
            node.value = sys.intern(node.value)  # as the marks on ttt's boards are
        elif isinstance(node.value, int | float):
            node.value = self._numbers.setdefault((type(node.value), node.value), node.value)
        return node


def rewritten(tree: ast.Module) -> ast.Module:
    return ast.fix_missing_locations(_Rewriter().visit(tree))  # type: ignore[no-any-return]


def install() -> None:
    vars(builtins).update({f"_ttt_{name}_": hook for name, hook in _HOOKS.items()})
