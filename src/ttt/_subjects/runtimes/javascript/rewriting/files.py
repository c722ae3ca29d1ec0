"""Rewrites a file for node, which runs this module for each file that it has not met before."""

import os
import sys
from pathlib import Path

import msgspec
from tree_sitter import Node

from ttt._formats.files import decode
from ttt._subjects.runtimes.javascript.rewriting import facts, start_up
from ttt._subjects.runtimes.javascript.rewriting.edits import Edits
from ttt._subjects.runtimes.javascript.rewriting.retries import hook_retries
from ttt._subjects.runtimes.javascript.rewriting.rolls import hook_rolls, rewrite_for_rolls
from ttt._subjects.runtimes.javascript.rewriting.scopes import show_variables
from ttt._subjects.runtimes.javascript.rewriting.syntax import is_module, is_part, parse, walk
from ttt._subjects.runtimes.javascript.rewriting.taint import hook_conversions
from ttt._subjects.runtimes.javascript.rewriting.variables import Places


class Rewritten(msgspec.Struct):
    code: str
    is_module: bool
    problem: str = ""  # why the host cannot run it, and the next step


def rewrite(source: str, purpose: str) -> Rewritten:
    """The purpose is "main" or "own" for an engine's files, and "rolls" for any other."""
    program = parse(source)
    if purpose == "rolls":
        return Rewritten(rewrite_for_rolls(source), is_module(program))
    mended = source
    while arrow := next(filter(_runs_on, walk(program)), None):
        edits = Edits(mended)
        edits.wrap(arrow, "", ";")
        mended = edits.applied()
        program = parse(mended)
    if problem := _problem_with(program):
        return Rewritten("", is_module(program), problem)
    return Rewritten(_for_the_host(source, mended, program, purpose), is_module(program))


def _runs_on(node: Node) -> bool:
    """JavaScript ends a statement between `() => {}` and a line that starts with a bracket.

    The parser does not, so it must be given the semicolon.
    """
    is_called = is_part(node, "function", "call_expression")
    is_indexed = is_part(node, "object", "subscript_expression")
    return node.type == "arrow_function" and (is_called or is_indexed)


def _problem_with(program: Node) -> str:
    if any(node.type in ("jsx_element", "jsx_self_closing_element") for node in walk(program)):
        return (
            "it is written in JSX, as React components are, and node cannot run that. Build the "
            "app and verify its page, or move the choice of a cell into a plain .js file."
        )
    for node in walk(program):
        if node.is_error or any(child.is_missing for child in node.children):
            missing = [child for child in node.children if child.is_missing]
            line = [*missing, node][0].start_point.row + 1
            return f"a syntax error at or after line {line}. `node --check` tells more about it."
    return ""


def _for_the_host(source: str, mended: str, program: Node, purpose: str) -> str:
    """Where two steps wrap the same code, the earlier step's wrapper is the outer one."""
    places, edits = Places(source), Edits(mended)
    is_main = purpose == "main"
    statements = start_up.statements_of(program)
    if not statements:
        return source
    scopes = list(start_up.start_up_scopes(program))
    show_variables(program, places, edits)
    for scope in scopes if is_main else []:
        start_up.expose_names(scope, edits)
    hook_retries(program, places, edits)
    for scope in scopes:
        start_up.guard_statements(scope, is_main, edits)
    functions = facts.functions_of(program, places, edits)
    hook_rolls(program, edits)
    hook_conversions(program, edits)
    found = msgspec.json.encode(facts.Facts(source, is_main, functions)).decode()
    edits.put_first(statements[0], f";__ttt.announce({found});")
    return edits.applied()


def save_rewritten(source: bytes, purpose: str, saved: Path) -> None:
    rewritten = rewrite(decode(source), purpose)
    # Another process may look for it at any moment, and must not find half of it.
    unfinished = saved.with_suffix(f".{os.getpid()}")
    unfinished.write_bytes(msgspec.json.encode(rewritten))
    unfinished.replace(saved)


if __name__ == "__main__":
    _, purpose, saved = sys.argv
    save_rewritten(sys.stdin.buffer.read(), purpose, Path(saved))
