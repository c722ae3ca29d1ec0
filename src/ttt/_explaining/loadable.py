"""Turns a program's files into what a function's host can load, quickly and whole."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from tree_sitter import Node

from ttt._explaining.source import Source, descendants, name_called, name_of, text_of
from ttt._subjects.runtimes.javascript.rewriting import start_up, syntax
from ttt._subjects.runtimes.javascript.rewriting.edits import Edits
from ttt._subjects.runtimes.javascript.rewriting.variables import VARIABLE_DECLARATIONS


def without_its_game(main: Source) -> str:
    """For Python. A loop or a call at the top level may begin with a slow search.

    The adapter sets all the variables that it needs. Each line stays where it was.
    """
    own_names = {name_of(function) for function in main.functions}
    edits = Edits(main.text)
    for statement in main.root.named_children:
        calls = {name_called(each) for each in descendants(statement) if each.type == "call"}
        kinds = {statement.type, *(part.type for part in statement.children[:1])}
        is_a_definition = kinds & {"assignment", "def", "async", "class", "decorator"}
        if not is_a_definition and own_names & calls:
            edits.replace(statement, "pass" + "\n" * text_of(statement).count("\n"))
    return edits.applied()


def bundle(sources: Sequence[Source]) -> str:
    """Joins scripts into one, all of whose names an adapter can reach. The last runs first."""
    pieces = ["var __exported = {};"]
    for source in reversed(sources):
        if "exports" in source.script:
            saved = f"__exported[{json.dumps(source.path.stem)}] = module.exports;"
            pieces += ["module.exports = exports = {};", _flattened(source.script), saved]
        else:
            pieces.append(_flattened(source.script))
    return "\n;".join(pieces)


def _scopes_in(scope: Node) -> Iterator[Node]:
    """Those that run once as it loads, `const Game = (() => { ... })()` among them."""
    for each in start_up.start_up_scopes(scope):
        yield each
        declarations = [part for part in syntax.parts(each) if part.type in VARIABLE_DECLARATIONS]
        for declarator in (part for whole in declarations for part in syntax.parts(whole)):
            value = syntax.without_brackets(declarator.child_by_field_name("value") or declarator)
            called = syntax.without_brackets(value.child_by_field_name("function") or declarator)
            body = called.child_by_field_name("body")
            if body and body.type == "statement_block":
                yield from _scopes_in(body)


def expose_all_names(program: Node, edits: Edits) -> None:
    for scope in _scopes_in(program):
        start_up.expose_names(scope, edits)


@lru_cache(maxsize=32)
def _flattened(script: str) -> str:
    """All its names become `var`, so that another file may declare them too."""
    program, edits = syntax.parse(script), Edits(script)
    expose_all_names(program, edits)
    for statement in (part for scope in _scopes_in(program) for part in syntax.parts(scope)):
        declaration = statement.child_by_field_name("declaration") or statement
        if declaration != statement:
            for keyword in statement.children[:-1]:
                edits.replace(keyword, "")
        elif statement.type in ("import_statement", "export_statement"):
            edits.replace(statement, _in_place_of(statement))
        if declaration.type == "lexical_declaration":
            edits.replace(declaration.children[0], "var")
        elif declaration.type == "class_declaration":
            edits.wrap(declaration, f"var {syntax.text(syntax.field(declaration, 'name'))} = ", ";")
    for call in syntax.walk(program):
        if call.type == "call_expression" and syntax.text(call).startswith("require("):
            path = syntax.text(syntax.field(call, "arguments")).strip("()'\" ")
            if path.startswith(".") and not path.endswith(".json"):
                edits.wrap(call, f"(__exported[{json.dumps(PurePosixPath(path).stem)}] ?? ", ")")
    return edits.applied()


def _in_place_of(statement: Node) -> str:
    """What another script exports is in reach already. A package gets a stand-in."""
    origin = syntax.text(statement.child_by_field_name("source")).strip("'\"")
    if not origin or origin.startswith("."):
        return ";"
    names = (syntax.text(node) for node in syntax.walk(statement) if node.type == "identifier")
    return "".join(f"var {name} = __ttt.standIn('a package');" for name in names)
