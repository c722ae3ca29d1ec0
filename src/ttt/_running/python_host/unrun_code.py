"""Finds the variables that a program changes in code that the host never runs.

That code is its main guard, its game loop, and the functions that the engine does not use. It
cannot be watched, so this is the one place where the host reads source. What it finds is only a
suspicion: `memory.py` then follows each such variable, to see whether it matters.
"""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from typing import Any, NamedTuple

from ttt._running.python_host.importing import OwnFile
from ttt._running.python_host.in_place import InPlace
from ttt._running.python_host.scopes import Function, local_names, name_of
from ttt.engine import CLASSIC

_SAVING = re.compile(r"(write_text|write_bytes|touch|save\w*|to_csv)\(|open\(.*'(r\+|[wax])[b+t]*'")


class Write(NamedTuple):
    name: str
    is_attribute: bool
    value: ast.expr | None = None  # if it is simply assigned
    by_the_engine_too: bool = False  # both change it in place

    def changes(self, current: Any) -> bool:
        """Emptying a cache, or setting what is there already, does not."""
        if self.by_the_engine_too:
            return isinstance(current, Sized) and not _may_be_a_board(current)
        try:
            return not self.value or ast.literal_eval(self.value) not in ({}, [], current)
        except (ValueError, TypeError):
            return True


class UnrunCode:
    def __init__(self, files: Sequence[OwnFile], entry: str) -> None:
        self._statements: list[ast.stmt] = []
        ran: list[ast.stmt] = []
        for file in files:
            for statement in file.tree.body:
                is_unrun = _is_main_guard(statement) or statement.lineno in file.skipped_lines
                (self._statements if is_unrun else ran).append(statement)
        nodes = [node for file in files for node in ast.walk(file.tree)]
        self._all_functions = [node for node in nodes if isinstance(node, Function)]
        self._classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
        self._in_place = InPlace(self._all_functions)
        assignments = [statement for statement in ran if isinstance(statement, ast.Assign)]
        # All the names that the engine's function can get to.
        self.reached = _closure(
            set(entry.split(".")), self._all_functions + assignments, _mentioned
        )
        if "getenv" in self.reached:
            self.reached.add("environ")
        self._ran = [each for each in ran if not isinstance(each, Function | ast.ClassDef)]

    def _unreached_functions(self) -> list[Function]:
        within_reached = {
            node
            for function in self._all_functions
            if function.name in self.reached or function.name.startswith("__")
            for node in ast.walk(function)
        }
        return [function for function in self._all_functions if function not in within_reached]

    def writes(self) -> list[Write]:
        ran_at_import = _closure(_called(self._ran) | {"__init__"}, self._all_functions, _called)
        only_sets_up = ran_at_import - _called(self._statements)
        functions = [each for each in self._unreached_functions() if each.name not in only_sets_up]
        own = [each for each in self._all_functions if each.name in self.reached]
        its_own = {write.name for scope in own for write in self._changes_in_place(scope)}
        writes: list[Write] = []
        for scope in (*self._statements, *functions):
            writes += _assignments_in(scope)
            for write in self._changes_in_place(scope):
                writes.append(write._replace(by_the_engine_too=write.name in its_own))
        for scope in self._unrun_constructors():
            found = (*_assignments_in(scope), *self._changes_in_place(scope))
            its_attributes = _attributes_of_self(scope)
            writes += (w for w in found if not (w.is_attribute and w.name in its_attributes))
        return [write for write in writes if write.name in self.reached or write.name == "globals"]

    def _unrun_constructors(self) -> list[Function]:
        """With the functions that they call."""
        in_use = self.reached | _closure(_called(self._ran), self._all_functions, _called)
        members = [each for kind in self._classes if kind.name not in in_use for each in kind.body]
        constructors = [m for m in members if isinstance(m, Function) and m.name == "__init__"]
        called = _closure(_called(constructors), self._all_functions, _called) - in_use
        called.discard("__init__")  # after `super()`, which may be any class's
        return constructors + [each for each in self._all_functions if each.name in called]

    def _changes_in_place(self, scope: ast.AST) -> Iterator[Write]:
        local = local_names(scope)
        for target in self._in_place.changed_by(scope):
            is_attribute = isinstance(target, ast.Attribute)
            if is_attribute or name_of(target) not in {*local, ""}:
                yield Write(name_of(target), is_attribute)

    def saves_a_file(self) -> bool:
        for scope in (*self._statements, *self._unreached_functions()):
            for node in ast.walk(scope):
                if isinstance(node, ast.Call) and _SAVING.match(_shape_of(node)):
                    return True
        return False

    def may_reset(self, names: Iterable[str]) -> bool:
        """Whether the engine's program might start each game with these as they were at first."""
        return bool(self._statements or _mentioned(self._unreached_functions()) & set(names))

    def variables(self) -> dict[str, bool]:
        """The names that get new values after loading, and whether each is an attribute."""
        functions = [each for each in self._all_functions if each.name != "__init__"]
        writes = (each for scope in functions + self._statements for each in _assignments_in(scope))
        return {write.name: write.is_attribute for write in writes}


def _may_be_a_board(data: Sized) -> bool:
    """A board is watched as the engine writes on it. A table may be a book, or be untrained."""
    return len(data) == CLASSIC.cells if isinstance(data, dict | set) else len(data) > 0


def _shape_of(call: ast.Call) -> str:
    """As in `open('scores.txt', 'w')`, without the object that it is called on."""
    return ast.unparse(ast.Call(ast.Name(name_of(call.func)), call.args, call.keywords))


def _is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test)


def _mentioned(scopes: Iterable[ast.AST]) -> set[str]:
    """Globals and attributes alike."""
    names = set()
    for scope in scopes:
        local = local_names(scope)
        for node in ast.walk(scope):
            if not (isinstance(node, ast.Name) and node.id in local):
                names.add(name_of(node))
    return names - {""}


def _attributes_of_self(method: Function) -> set[str]:
    """Without those that it sets on another object too."""
    attributes = [node for node in ast.walk(method) if isinstance(node, ast.Attribute)]
    on_self = [each for each in attributes if name_of(each.value) == "self"]
    set_on_others = [a for a in attributes if isinstance(a.ctx, ast.Store) and a not in on_self]
    return set(map(name_of, on_self)) - set(map(name_of, set_on_others))


def _called(scopes: Iterable[ast.AST]) -> set[str]:
    nodes = (node for scope in scopes for node in ast.walk(scope))
    return {name_of(node.func) for node in nodes if isinstance(node, ast.Call)}


def _closure(
    names: set[str],
    definitions: Sequence[Function | ast.Assign],
    leads_to: Callable[[Iterable[ast.AST]], set[str]],
) -> set[str]:
    def is_named(definition: Function | ast.Assign) -> bool:
        if isinstance(definition, ast.Assign):
            return name_of(definition.targets[0]) in names
        return definition.name in names or definition.name == "__call__"

    while more := leads_to([each for each in definitions if is_named(each)]) - names:
        names = names | more
    return names


def _assignments_in(scope: ast.AST) -> Iterator[Write]:
    local = local_names(scope)
    assignments = (node for node in ast.walk(scope) if isinstance(node, ast.Assign))
    values = {target: each.value for each in assignments for target in each.targets}
    for node in ast.walk(scope):
        match node:
            case ast.Name(name, ast.Store()) if name not in local:
                yield Write(name, False, values.get(node))
            case ast.Attribute(_, name, ast.Store()):
                yield Write(name, True, values.get(node))
        if isinstance(node, Function | ast.ClassDef) and not isinstance(scope, Function):
            yield Write(node.name, is_attribute=False)
