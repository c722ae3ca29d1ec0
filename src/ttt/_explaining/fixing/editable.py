"""Finds the code that an engine runs while it chooses a move. Nothing else is ever edited."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from ttt._explaining.fixing.reloads import Reloads
from ttt._explaining.fixing.sifter import Sifter
from ttt._explaining.source import (
    ASSIGNMENTS,
    BLOCKS,
    FUNCTIONS,
    Source,
    descendants,
    function_around,
    name_of,
    replacing,
    text_of,
)

Spot = tuple[Source, Node]


def _body_of(node: Node) -> Node | None:
    """The block of a function that has one. A lambda counts as a part of the code around it."""
    body = node.child_by_field_name("body") if node.type in FUNCTIONS else None
    return body if body and body.type in BLOCKS and body.named_children else None


def _parts_of(source: Source, node: Node) -> Iterator[Spot]:
    return ((source, part) for part in descendants(node, lambda child: not _body_of(child)))


def editable_spots(
    sources: Sequence[Source], reloads: Reloads, sifter: Sifter, boards: Sequence[str]
) -> list[Spot]:
    """A function runs if the answers on `boards` change once its body is a trap."""
    sifter.load(reloads.unedited())
    usual = [sifter.choice_on(board) for board in boards]
    spots: list[Spot] = []
    run_at_load: list[Spot] = []
    for source in sources:
        for function in source.functions:
            if body := _body_of(function):
                if not sifter.load(reloads.of(source, replacing(body, source.trap))):
                    run_at_load.append((source, function))
                elif any(sifter.choice_on(choice.board) != choice for choice in usual):
                    source.functions_that_ran.append(function)
                    spots += _parts_of(source, function)
    spots += _named_by(spots, run_at_load + _set_up(sources, run_at_load))
    for source, node, _ in reloads.origins:
        spots += _parts_of(source, node)
    return list(dict.fromkeys(spots))


def _set_up(sources: Sequence[Source], run_at_load: list[Spot]) -> list[Spot]:
    """The assignments that are made as it loads."""
    return [
        (source, node)
        for source in sources
        for node in source.of_type(*ASSIGNMENTS)
        if (around := function_around(node)) is None or (source, around) in run_at_load
    ]


def _named_by(spots: list[Spot], definitions: list[Spot]) -> list[Spot]:
    """Those of the tables, constants and functions that this code names, and so on."""
    named = {text_of(node) for _, node in spots if not node.children}
    found: list[Spot] = []
    for source, definition in definitions:
        names = {text_of(part) for part in descendants(definition.children[0]) if part.is_named}
        if named & ({name_of(definition)} if definition.type in FUNCTIONS else names):
            found += _parts_of(source, definition)
    others = [definition for definition in definitions if definition not in found]
    return found + _named_by(found, others) if found else []
