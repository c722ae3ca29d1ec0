"""Makes ttt's board the way that the file makes its own.

Two boards with the same cells may still play differently: a dict has an order of keys, and an
array has a type of number, which may overflow.
"""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from types import ModuleType
from typing import Any

from ttt._running.python_host.importing import OwnFile
from ttt._running.python_host.scopes import name_of

_SOUNDS_LIKE_A_BOARD = re.compile("board|grid|state|field", re.IGNORECASE)
_ONLY_BUILDS = {"zeros", "full", "array", "reshape", "dict", "fromkeys", "range", "str"}


class BlankBoards:
    def __init__(self, files: Sequence[OwnFile]) -> None:
        self._files = files

    def like_its_own(self, board: Any) -> Any:
        if isinstance(board, dict):
            for blank in self._blanks:
                if isinstance(blank, dict) and blank.keys() == board.keys():
                    return {key: board[key] for key in blank}
        elif _is_an_array_of_numbers(board):
            for blank in filter(_is_an_array_of_numbers, self._blanks):
                if blank.shape == board.shape:
                    return board.astype(blank.dtype)
        return board

    @cached_property
    def _blanks(self) -> list[Any]:
        found = []
        for file in self._files:
            for expression in filter(_only_builds, _boards_in(file.tree)):
                code = compile(ast.Expression(expression), "<blank board>", "eval")
                with suppress(Exception):  # it may need a local variable
                    found.append(eval(code, _constants_of(file.module)))
        return list(filter(_is_blank, found))


def _is_blank(value: Any) -> bool:
    """Its cells are all alike, or are numbered. A table of weights is neither."""
    if isinstance(value, dict):
        are_numbered = all(str(key) == str(cell) for key, cell in value.items())
        return are_numbered or len(set(map(repr, value.values()))) == 1
    if not _is_an_array_of_numbers(value):
        return False
    return len(set(value.flat)) in (1, value.size)


def _constants_of(module: ModuleType) -> dict[str, Any]:
    """With NumPy, and none of the file's own code: that must not run here, whatever its name."""
    return {
        name: value
        for name, value in vars(module).items()
        if type(value) in (int, str, tuple) or value is None or value is sys.modules.get("numpy")
    }


def _is_an_array_of_numbers(value: Any) -> bool:
    return type(value).__name__ == "ndarray" and value.dtype.kind in "iuf"


def _boards_in(tree: ast.AST) -> Iterator[ast.expr]:
    """What is stored or returned under a name such as `self.board` or `new_grid`."""
    for node in ast.walk(tree):
        match node:
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                name = ast.unparse(target)
            case ast.FunctionDef(name, body=[*_, ast.Return(ast.expr() as value)]):
                pass
            case _:
                continue
        if _SOUNDS_LIKE_A_BOARD.search(name):
            yield value


def _only_builds(expression: ast.expr) -> bool:
    """Whether it just makes a dict or an array, and so is safe to evaluate."""
    calls = [node for node in ast.walk(expression) if isinstance(node, ast.Call)]
    called = {name_of(call.func) for call in calls}
    return isinstance(expression, ast.Dict | ast.DictComp | ast.Call) and called <= _ONLY_BUILDS
