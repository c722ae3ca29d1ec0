"""Python source as a simple tree."""

import ast
import warnings
from collections.abc import Iterable

from ttt._guessing.reading import token
from ttt._guessing.syntax.nodes import Kind, Node, assignment, update
from ttt._running.python_host.scopes import local_names

_KINDS: dict[type[ast.AST], Kind] = {
    ast.Module: "block",
    ast.Return: "return",
    ast.Starred: "spread",
    ast.List: "list",
    ast.Tuple: "list",
    ast.Subscript: "cell",
    ast.BoolOp: "either",
}
Converted = dict[ast.AST, Node]


def parse(source: str) -> Node:
    try:
        with warnings.catch_warnings(action="ignore"):  # they are about the user's code
            tree = ast.parse(source)
    except SyntaxError:  # a file that the engine tried to import, and did without
        return Node("block")
    done: Converted = {}
    for node in reversed(list(ast.walk(tree))):  # the parts before the whole, with no recursion
        done[node] = _statement(node, done) or _expression(node, done) or _plain(node, done)
    return done[tree]


def _plain(node: ast.AST, done: Converted) -> Node:
    parts = [done[child] for child in ast.iter_child_nodes(node) if child._fields]
    return Node(_KINDS.get(type(node), "other"), parts=parts)


def _block(statements: Iterable[ast.stmt], done: Converted) -> Node:
    return Node("block", parts=[done[statement] for statement in statements])


def _statement(node: ast.AST, done: Converted) -> Node | None:
    match node:
        case ast.Assign(targets=[target], value=value) | ast.NamedExpr(target=target, value=value):
            return assignment(done[target], done[value])
        case ast.Assign(targets=targets, value=value):
            return update(Node("list", parts=[done[target] for target in targets]), done[value])
        case ast.AnnAssign(target=target, value=ast.expr() as value):
            return assignment(done[target], done[value])
        case ast.AugAssign(target=target, value=value):
            return update(done[target], done[value])
        case ast.comprehension(target, items, tests):
            return update(done[target], Node("other", parts=[done[n] for n in (items, *tests)]))
        case ast.If(test, yes, no):
            return Node("if", parts=[done[test], _block(yes, done), _block(no, done)])
        case ast.While(test, body, after):
            return Node("loop", parts=[done[test], _block(body + after, done)])
        case ast.For(target, items, body, after):
            each_item = update(done[target], done[items])
            return Node("loop", parts=[each_item, _block(body + after, done)])
        case ast.Assert(test=test):
            return Node("call", "assert", [Node("name", "assert"), done[test]])
    if isinstance(node, ast.Try | ast.ExceptHandler | ast.With):
        return Node("block", parts=_plain(node, done).parts)
    return _definition(node, done)


def _definition(node: ast.AST, done: Converted) -> Node | None:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            return _function(node, node.name, node.args, _block(node.body, done), done)
        case ast.Lambda(arguments, value):
            body = Node("block", parts=[Node("return", parts=[done[value]])])
            return _function(node, "", arguments, body, done)
        case ast.ClassDef(name=name, bases=bases, body=body):
            for member in body:
                if done[member].text == "__init__":
                    done[member].text = name
            return Node("class", name, [*(done[base] for base in bases), _block(body, done)])
        case ast.Dict(keys, values):  # a lambda in a table goes by its key, as in JavaScript
            for key, entry in zip(keys, values, strict=True):
                if isinstance(key, ast.Constant) and isinstance(entry, ast.Lambda):
                    done[entry].text = str(key.value)
    return None


def _expression(node: ast.AST, done: Converted) -> Node | None:
    match node:
        case ast.Constant(value=str() | int() | float() | None as value):
            return Node("constant", token(value))
        case ast.Name(id=name):
            return Node("name", name)
        case ast.Attribute(value=owner, attr=name):
            return Node("attribute", name, [done[owner]])
        case ast.Call(ast.Name(id="partial") | ast.Attribute(attr="partial"), [function, *rest]):
            return _call(function, [*rest, *node.keywords], done)
        case ast.Call(function, arguments, keywords):
            return _call(function, [*arguments, *keywords], done)
        case ast.keyword(arg=name, value=value):
            return Node("keyword" if name else "spread", name or "", [done[value]])
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return Node("minus", parts=[done[operand]])
        case ast.BinOp(ast.List(elts=[item]), ast.Mult()) | ast.ListComp(ast.Constant() as item):
            return Node("list", parts=[done[item]])
        case ast.ListComp(elt=item) if done[item].kind == "list":
            return Node("list", parts=[done[item]])
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as sign], [right]):
            kind: Kind = "equal" if isinstance(sign, ast.Eq) else "unequal"
            return Node(kind, parts=[done[left], done[right]])
        case ast.IfExp(test, yes, no):
            return Node("if", parts=[done[test], done[yes], done[no]])
    return None


def _call(function: ast.expr, arguments: Iterable[ast.AST], done: Converted) -> Node:
    return Node("call", done[function].text, [done[each] for each in (function, *arguments)])


def _function(
    node: ast.AST, name: str, arguments: ast.arguments, body: Node, done: Converted
) -> Node:
    positional = arguments.posonlyargs + arguments.args
    defaults = dict(zip(reversed(positional), reversed(arguments.defaults), strict=False))
    parameters = [
        Node("parameter", each.arg, [done[defaults[each]]] if each in defaults else [])
        for each in positional + arguments.kwonlyargs
        if each.arg not in ("self", "cls")
    ]
    function = Node("function", name, [*parameters, body])
    function.local_names = local_names(node)
    return function
