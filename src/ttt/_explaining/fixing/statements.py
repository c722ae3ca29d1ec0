"""Edits of whole statements: moved, swapped, added or removed."""

from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from ttt._explaining.source import (
    BLOCKS,
    FUNCTIONS,
    Edit,
    Source,
    descendants,
    is_within,
    joined,
    replacing,
    swapping,
    text_of,
)
from ttt._subjects.runtimes.javascript.rewriting.syntax import (
    ancestors,
    field,
    parts,
    without_brackets,
)

_IN_A_ROW = {*BLOCKS, "argument_list", "arguments", "tuple", "expression_list", "array", "list"}


def _is_statement(node: Node) -> bool:
    return node.parent is not None and node.parent.type in BLOCKS and node in parts(node.parent)


def _next_part(node: Node) -> Node | None:
    return dict(pairwise(parts(node.parent))).get(node) if node.parent else None


def _on_a_new_line(node: Node, beside: Node, source: Source) -> str:
    """The statement's text, indented as `beside` is."""
    old_indent, new_indent = source.indent_of(node), source.indent_of(beside)
    lines = [line.removeprefix(old_indent) for line in text_of(node).splitlines()]
    return "".join(source.newline + new_indent + line for line in lines)


def moved_to_another_block(node: Node, source: Source) -> Iterator[Edit]:
    """The last statement of a block goes after it, or the statement after a block goes into it."""
    block, holder = node, node.parent
    if block.type not in BLOCKS or holder is None or holder.type in FUNCTIONS or not parts(block):
        return
    while holder.parent and not _is_statement(holder):  # from an `else` to its whole `if`
        holder = holder.parent
    *earlier, last = parts(block)
    rest_of_holder = source.between(last.end_byte, holder.end_byte)
    if earlier:
        moved_out = rest_of_holder + _on_a_new_line(last, holder, source)
        yield Edit(earlier[-1].end_byte, holder.end_byte, moved_out)
        outer = next(filter(_is_statement, ancestors(holder)), None)
        if outer and outer.end_byte == last.end_byte:  # as from an `if` in a loop, in Python
            yield Edit(earlier[-1].end_byte, last.end_byte, _on_a_new_line(last, outer, source))
    if following := _next_part(holder):
        moved_in = _on_a_new_line(following, last, source) + rest_of_holder
        yield Edit(last.end_byte, following.end_byte, moved_in)


def swapped_with_the_next(node: Node, source: Source) -> Iterator[Edit]:
    """Two statements, two arguments or two items. A statement may also jump over two."""
    if not is_within(node, *_IN_A_ROW):
        return
    other = _next_part(node)
    others = [other, _next_part(other)] if other and _is_statement(node) else [other]
    for other in filter(None, others):
        yield swapping(node, other, source)


def swapped_cases(node: Node, source: Source) -> Iterator[Edit]:
    """The first case of an `if`, and one of those after its `elif` or its `else if`."""
    if node.type != "if_statement":
        return
    later = [each for each in descendants(node, _is_a_case) if each.type != "else_clause"][1:]
    for case in later:
        first, second = _test_and_branch(node), _test_and_branch(case)
        yield joined(map(replacing, first + second, map(text_of, second + first)), source)


def _test_and_branch(case: Node) -> list[Node]:
    return [field(case, "condition"), field(case, "consequence")]


def _is_a_case(node: Node) -> bool:
    is_an_else_if = node.type == "if_statement" and is_within(node, "else_clause")
    return is_an_else_if or node.type in ("elif_clause", "else_clause")


def added(node: Node, source: Source) -> Iterator[Edit]:
    """Takes back a move that was only tried, or keeps the score of the best move so far."""
    if not _is_statement(node):
        return
    assignment = node.named_children[0] if node.named_children else node
    target = assignment.child_by_field_name("left")
    if target and target.type.startswith("subscript") and (scoring := _next_part(node)):
        for empty in source.empty_cells:
            yield _assignment_after(scoring, text_of(target), empty, source)
    if node.type == "if_statement":
        yield from _keeping_the_score(node, source)


def _keeping_the_score(test: Node, source: Source) -> Iterator[Edit]:
    condition, body = _test_and_branch(test)
    condition = without_brackets(condition)
    if body.type in BLOCKS and condition.named_child_count == 2:
        left, right = map(text_of, condition.named_children)
        for last in parts(body)[-1:]:
            yield _assignment_after(last, right, left, source)
            yield _assignment_after(last, left, right, source)


def _assignment_after(statement: Node, target: str, value: str, source: Source) -> Edit:
    ending = "" if source.is_python else ";"
    line = f"{source.newline}{source.indent_of(statement)}{target} = {value}{ending}"
    return Edit(statement.end_byte, statement.end_byte, line)


def declared(node: Node, source: Source) -> Iterator[Edit]:
    """In JavaScript, a variable that is not declared is shared by all the calls of a search."""
    if node.type == "assignment_expression" and node.children[0].type == "identifier":
        yield replacing(node, f"let {text_of(node)}")


def removed(node: Node, source: Source) -> Iterator[Edit]:
    if not _is_statement(node):
        return
    if following := _next_part(node):
        yield Edit(node.start_byte, following.start_byte, "")
    elif previous := node.prev_named_sibling:
        yield Edit(previous.end_byte, node.end_byte, "")
    if node.type == "expression_statement":  # its value may be one that it forgot to return
        yield replacing(node, f"return {text_of(node)}")
