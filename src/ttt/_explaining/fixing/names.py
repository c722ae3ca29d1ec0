"""Edits that put another name in the place of one."""

from collections.abc import Iterator

from tree_sitter import Node

from ttt._explaining.source import (
    FUNCTIONS,
    MEMBERS,
    Edit,
    Source,
    descendants,
    distinct_texts,
    is_field,
    parameters_around,
    replacing,
    text_of,
)
from ttt._subjects.runtimes.javascript.rewriting.syntax import ancestors

_OPPOSITES = [("min", "max"), ("any", "all"), ("some", "every"), ("break", "continue")]


def opposite_name(node: Node, source: Source) -> Iterator[Edit]:
    for pair in _OPPOSITES:
        if not node.children and text_of(node) in pair:
            yield from (replacing(node, name) for name in pair)


def other_name(node: Node, source: Source) -> Iterator[Edit]:
    """Only names that the file defines, so that no edit brings in code that it never had."""
    if node.type in MEMBERS and not _is_called(node):
        yield from (replacing(node, name) for name in parameters_around(node))
    elif _is_member(node):
        if not _is_called(node.parent):
            members = filter(_is_member, source.of_type("identifier", "property_identifier"))
            data = [member for member in members if not _is_called(member.parent)]
            yield from (replacing(node, name) for name in distinct_texts(data))
    elif node.type == "identifier" and not is_field(node, "name"):
        if _is_called(node):
            names = _functions_alike(text_of(node), source)
        else:
            names = _variables_near(node, source)
        yield from (replacing(node, name) for name in names)


def _is_member(node: Node) -> bool:
    return is_field(node, "attribute", "property")


def _is_called(node: Node | None) -> bool:
    return node is not None and is_field(node, "function")


def _functions_alike(name: str, source: Source) -> list[str]:
    """The functions that ran and have as many parameters, as `max_value` has with `min_value`."""
    counts = {}
    for function in source.functions_that_ran:
        own_name = function.child_by_field_name("name")
        parameters = function.child_by_field_name("parameters")
        if own_name and parameters:
            counts[text_of(own_name)] = parameters.named_child_count
    return [other for other, count in counts.items() if count == counts.get(name)]


def _variables_near(node: Node, source: Source) -> list[str]:
    """Those that its function uses, and the file's plain constants, such as its marks."""
    functions = [around for around in ancestors(node) if around.type in FUNCTIONS]
    if not functions:
        return []
    used = [
        each
        for each in descendants(functions[-1])
        if each.type == "identifier" and not (_is_called(each) or _is_member(each))
    ]
    return list(dict.fromkeys([*distinct_texts(used), *source.constant_names]))
