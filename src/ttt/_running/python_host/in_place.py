"""What a piece of Python changes in place: by its own hand, or by handing it to a function."""

import ast
from collections import deque
from collections.abc import Iterator, Sequence
from types import MappingProxyType

from ttt._running.python_host.scopes import Function, local_names, name_of

# What Python's containers can do and their frozen kin cannot, then tkinter's and NumPy's ways.
_CHANGING_METHODS = {*dir(list), *dir(deque), *dir(dict), *dir(set), "set", "fill", "put"}
_CHANGING_METHODS -= {*dir(tuple), *dir(MappingProxyType), *dir(frozenset), "fromkeys", "clear"}
_CHANGING_METHODS |= {"read", "read_file", "read_string", "read_dict"}  # configparser's
_CHANGING_FUNCTIONS = {"setattr", "shuffle", "heappush", "heappop", "heapify", "insort", "copyto"}


class InPlace:
    def __init__(self, functions: Sequence[Function]) -> None:
        self._functions = functions
        self._changed: dict[ast.AST, list[ast.expr]] = {}

    def changed_by(self, scope: ast.AST) -> list[ast.expr]:
        """Variables and attributes. After `options = SETTINGS`, one change counts for both."""
        if scope not in self._changed:
            self._changed[scope] = []  # for a function that calls itself
            changed = [_holder(each) for node in ast.walk(scope) for each in self._targets(node)]
            for node in reversed(list(ast.walk(scope))):
                match node:
                    case (
                        ast.Assign([ast.Name(name)], value)
                        | ast.For(ast.Name(name), value)
                        | ast.comprehension(ast.Name(name), value)
                    ):
                        if name in _variables(changed):
                            changed += map(_holder, _kept_in(value))
            changed += [value for name, value in _defaults(scope) if name in _variables(changed)]
            changed += [value for each in changed for value in self._returned_by(each)]
            self._changed[scope] = changed
        return self._changed[scope]

    def _called_by(self, call: ast.AST) -> list[Function]:
        name = name_of(call.func) if isinstance(call, ast.Call) else None
        return [function for function in self._functions if function.name == name]

    def _returned_by(self, call: ast.AST) -> Iterator[ast.expr]:
        """For `get_settings()["depth"] = 2`."""
        for function in self._called_by(call):
            for node in ast.walk(function):
                if isinstance(node, ast.Return) and node.value:
                    value = _holder(node.value)
                    if not _variables([value]) & local_names(function):
                        yield value

    def _targets(self, node: ast.AST) -> Iterator[ast.expr]:
        match node:
            case ast.Subscript(target, ctx=ast.Store() | ast.Del()) | ast.keyword(
                "namespace", target
            ):
                yield target
            case ast.AugAssign(target, _, ast.List() | ast.Tuple() | ast.Dict() | ast.Set()):
                yield target
            case ast.Call(function, [target, *_]) if name_of(function) in _CHANGING_FUNCTIONS:
                yield target
            case ast.Call(ast.Attribute(target, method)) if method in _CHANGING_METHODS:
                yield target
            case ast.Call():
                for callee in self._called_by(node):
                    changed = _variables(self.changed_by(callee))
                    yield from (value for name, value in _bound(node, callee) if name in changed)


def _bound(call: ast.Call, function: Function) -> list[tuple[str | None, ast.expr]]:
    """Each parameter, with what the call gives it."""
    parameters = [each.arg for each in function.args.args]
    arguments = call.args
    if parameters[:1] in (["self"], ["cls"]) and isinstance(call.func, ast.Attribute):
        arguments = [call.func.value, *arguments]
    by_position = zip(parameters, arguments, strict=False)
    return [*by_position, *((keyword.arg, keyword.value) for keyword in call.keywords)]


def _defaults(scope: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(scope, Function):
        names = [each.arg for each in scope.args.args]
        yield from zip(reversed(names), reversed(scope.args.defaults), strict=False)


def _variables(expressions: list[ast.expr]) -> set[str]:
    return {each.id for each in expressions if isinstance(each, ast.Name)}


def _kept_in(value: ast.expr) -> list[ast.expr]:
    """After `groups = {"all": LINES}`, a change to `groups` may be one to `LINES`."""
    match value:
        case ast.List(items) | ast.Tuple(items) | ast.Dict(values=items) | ast.BoolOp(values=items):
            return [part for item in items for part in _kept_in(item)]
        case ast.IfExp(_, yes, no):
            return _kept_in(yes) + _kept_in(no)
    return [value]


def _holder(part: ast.expr) -> ast.expr:
    """`table`, for `table[key]` and for `vars(table)`."""
    match part:
        case ast.Subscript(slice=ast.Slice()):  # a copy
            return part
        case ast.Subscript(whole) | ast.Attribute(whole, "__dict__"):
            return _holder(whole)
        case ast.Call(ast.Name("vars"), [whole]):
            return _holder(whole)
        case ast.Call(ast.Name("globals") as function):
            return function
    return part
