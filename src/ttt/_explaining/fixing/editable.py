"""Finds the code that an engine runs while it chooses a move. Nothing else is ever edited."""

from collections.abc import Sequence

from tree_sitter import Node

from ttt._explaining.fixing.sifter import Sifter
from ttt._explaining.fixing.source import (
    ASSIGNMENTS,
    BLOCKS,
    FUNCTIONS,
    Edit,
    Source,
    descendants,
    function_around,
    text_of,
)


def _body_of(node: Node) -> Node | None:
    """The block of a function that has one. A lambda counts as a part of the code around it."""
    body = node.child_by_field_name("body") if node.type in FUNCTIONS else None
    return body if body and body.type in BLOCKS and body.named_children else None


def _booby_trapped(body: Node, source: Source) -> str:
    first = next((part for part in body.named_children if part.type != "comment"), body)
    follows_the_def = bool(source.between(source.line_start(first), first.start_byte).strip())
    if not source.is_python:
        trap = "throw new Error();"
    elif follows_the_def:
        trap = "raise SystemError; "
    else:
        trap = f"raise SystemError{source.newline}{source.indent_of(first)}"
    return source.edited(Edit(first.start_byte, first.start_byte, trap))


def editable_nodes(source: Source, sifter: Sifter, boards: Sequence[str]) -> list[Node]:
    """A function runs if the answers on `boards` change once it is made to fail at its start."""
    sifter.load(source.text)
    usual = [sifter.choice_on(board) for board in boards]
    nodes: list[Node] = []
    run_at_load: list[Node | None] = [None]  # None stands for the top level
    for function in source.of_type(*FUNCTIONS):
        if body := _body_of(function):
            if not sifter.load(_booby_trapped(body, source)):
                run_at_load.append(function)
            elif any(sifter.choice_on(choice.board) != choice for choice in usual):
                source.functions_that_ran.append(function)
                nodes += descendants(function, lambda child: not _body_of(child))
    set_up = [node for node in source.of_type(*ASSIGNMENTS) if function_around(node) in run_at_load]
    return nodes + _data_read_by(nodes, set_up)


def _data_read_by(nodes: list[Node], assignments: list[Node]) -> list[Node]:
    """The set-up of the tables and constants that this code names, and of those that they name."""
    named = {text_of(node) for node in nodes if not node.children}
    found: list[Node] = []
    for assignment in reversed(assignments):  # later ones are built from earlier ones
        target = descendants(assignment.children[0])
        if any(text_of(part) in named for part in target if part.is_named):
            parts = list(descendants(assignment, lambda child: not _body_of(child)))
            named |= {text_of(part) for part in parts if not part.children}
            found += parts
    return found
