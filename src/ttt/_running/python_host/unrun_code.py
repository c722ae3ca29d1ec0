"""Finds the variables that a program changes in code that the host never runs.

That code is its main guard, its game loop, and the functions that the engine does not use. It
cannot be watched, so this is the one place where the host reads source. What it finds is only a
suspicion: `memory.py` then follows each such variable, to see whether it matters.
"""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeGuard

from ttt._running.python_host.importing import OwnFile
from ttt._running.python_host.in_place import InPlace
from ttt._running.python_host.scopes import (
    Function,
    attribute_asked_for,
    local_names,
    name_of,
    names_called,
    names_mentioned,
    names_reached,
)
from ttt._running.python_host.writes import Write, assignments_in

_ANY_ATTRIBUTE = {"setattr", "vars", "__dict__"}  # as in `vars(self).update(options)`
_FOR_A_BLOCK = ("__enter__", "__aenter__")  # they set things up for the code under a `with`


class UnrunCode:
    def __init__(self, files: Sequence[OwnFile], entry: str) -> None:
        self._statements: list[ast.stmt] = []
        ran: list[ast.stmt] = []
        for file in files:
            only_as_a_program = _differing_as_a_program(file.tree)
            for statement in file.tree.body:
                is_unrun = statement in only_as_a_program or statement.lineno in file.skipped_lines
                (self._statements if is_unrun else ran).append(statement)
        nodes = [node for file in files for node in ast.walk(file.tree)]
        self._all_functions = [node for node in nodes if isinstance(node, Function)]
        self._classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
        self._in_place = InPlace(self._all_functions)
        self._assignments = [statement for statement in ran if isinstance(statement, ast.Assign)]
        self.reached = self.reached_from(set(entry.split(".")))
        if "getenv" in self.reached:
            self.reached.add("environ")
        self._ran = [each for each in ran if not isinstance(each, Function | ast.ClassDef)]

    def reached_from(self, functions: set[str]) -> set[str]:
        """All the names that these can get to."""
        return names_reached(functions, self._all_functions + self._assignments, names_mentioned)

    def _called_from(self, functions: set[str]) -> set[str]:
        return names_reached(functions, self._all_functions, names_called)

    def _unreached_functions(self) -> list[Function]:
        within_reached = {
            node
            for function in self._all_functions
            if function.name in self.reached or _is_special(function)
            for node in ast.walk(function)
        }
        return [function for function in self._all_functions if function not in within_reached]

    def writes(self, views_of: Callable[[str], list[str]]) -> list[Write]:
        """Those to what the engine can get to."""
        writes = [*self._writes_of_the_program(), *self._writes_of_other_classes()]
        in_place = [each for each in writes if not (each.value or each.is_attribute)]
        for write in dict.fromkeys(in_place):
            writes += [write._replace(name=view) for view in views_of(write.name)]
        own = [each for each in self._all_functions if each.name in self.reached]
        asked_for = {attribute_asked_for(node) for each in own for node in ast.walk(each)}
        return [
            write._replace(may_add_it=write.name in asked_for and write.changes(None))
            for write in writes
            if write.name in self.reached or write.name == "globals"
        ]

    def _writes_of_the_program(self) -> Iterator[Write]:
        ran_at_import = self._called_from(names_called(self._ran) | {"__init__"})
        only_sets_up = ran_at_import - names_called(self._statements)
        functions = [each for each in self._unreached_functions() if each.name not in only_sets_up]
        own = [each for each in self._all_functions if each.name in self.reached]
        functions += self._calls_on_objects([*self._statements, *functions], own)
        its_own = {write.name for scope in own for write in self._changes_in_place(scope)}
        for scope in (*self._statements, *functions):
            for write in assignments_in(scope):
                yield write._replace(by_the_engine_too=bool(write.value) and write.name in its_own)
            for write in self._changes_in_place(scope):
                yield write._replace(by_the_engine_too=write.name in its_own)

    def _calls_on_objects(self, program: list[ast.stmt], own: list[Function]) -> list[Function]:
        """No name leads from `rules(...)` or `@rules` to the `__call__` of that object."""
        objects = {name_of(assignment.targets[0]) for assignment in self._assignments}
        inner = (node for scope in program for node in ast.walk(scope) if node is not scope)
        decorators = [each for node in inner for each in getattr(node, "decorator_list", ())]
        called = (names_called(program) | names_mentioned(decorators)) - names_called(own)
        if "__call__" in self.reached or not called & objects:
            return []
        return [function for function in self._all_functions if function.name == "__call__"]

    def _writes_of_other_classes(self) -> Iterator[Write]:
        """Python calls their special methods, so no name in the file leads to those."""
        in_use = self.reached | self._called_from(names_called(self._ran))
        special = [
            method
            for kind in self._classes
            for method in kind.body
            if _is_special(method) and (kind.name not in in_use or method.name in _FOR_A_BLOCK)
        ]
        called = self._called_from(names_called(special)) - in_use
        called.discard("__init__")  # after `super()`, which may be any class's
        for scope in special + [each for each in self._all_functions if each.name in called]:
            its_attributes = _attributes_of_self(scope) if scope.name not in _FOR_A_BLOCK else ()
            for write in (*assignments_in(scope), *self._changes_in_place(scope)):
                if not (write.is_attribute and write.name in its_attributes):
                    yield write

    def _changes_in_place(self, scope: ast.AST) -> Iterator[Write]:
        local = local_names(scope)
        for target in self._in_place.changed_by(scope):
            is_attribute = isinstance(target, ast.Attribute)
            if is_attribute or name_of(target) not in {*local, ""}:
                yield Write(name_of(target), is_attribute)
            elif name_of(target) == "self" and names_mentioned([scope]) & _ANY_ATTRIBUTE:
                yield from (Write(name, True) for name in self._attributes_beside(scope))

    def _attributes_beside(self, method: ast.AST) -> list[str]:
        """The data that the methods of its class use."""
        classes = [kind for kind in self._classes if method in kind.body]
        used = {name for kind in classes for name in _attributes_of_self(kind)}
        return sorted(used - {function.name for function in self._all_functions})

    def imports(self) -> set[str]:
        nodes = (node for statement in self._statements for node in ast.walk(statement))
        aliases = (node for node in nodes if isinstance(node, ast.alias))
        return {each.asname or each.name.partition(".")[0] for each in aliases}

    def may_reset(self, names: Iterable[str]) -> bool:
        """Whether the engine's program might start each game with these as they were at first."""
        return bool(self._statements or names_mentioned(self._unreached_functions()) & set(names))

    def variables(self) -> dict[str, bool]:
        """The names that get new values after loading, and whether each is an attribute."""
        functions = [each for each in self._all_functions if each.name != "__init__"]
        writes = (each for scope in functions + self._statements for each in assignments_in(scope))
        return {write.name: write.is_attribute for write in writes}


def _is_special(statement: ast.stmt) -> TypeGuard[Function]:
    return isinstance(statement, Function) and statement.name.startswith("__")


def _differing_as_a_program(tree: ast.Module) -> list[ast.stmt]:
    """A main guard, `DEPTH = 9 if __name__ == "__main__" else 2`, and what is made from that."""
    found: list[ast.stmt] = []
    differing: set[str] = set()
    for statement in tree.body:
        match statement:
            case ast.If(deciding):
                assigned = set()
            case ast.Assign(_, deciding) | ast.AnnAssign(_, _, ast.expr() as deciding):
                assigned = {write.name for write in assignments_in(statement)}
            case _:
                continue
        if "__main__" in ast.unparse(deciding) or names_mentioned([deciding]) & differing:
            found.append(statement)
            differing |= assigned
    return found


def _attributes_of_self(scope: ast.AST) -> set[str]:
    """Without those that it sets on another object too."""
    attributes = [node for node in ast.walk(scope) if isinstance(node, ast.Attribute)]
    on_self = [each for each in attributes if name_of(each.value) == "self"]
    set_on_others = [a for a in attributes if isinstance(a.ctx, ast.Store) and a not in on_self]
    return set(map(name_of, on_self)) - set(map(name_of, set_on_others))
