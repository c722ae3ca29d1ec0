"""Parses JavaScript with tree-sitter, and walks the tree."""

import re
from collections.abc import Callable, Iterator

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

FUNCTIONS = {
    "arrow_function",
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "method_definition",
}


def parse(source: str) -> Node:
    parser = Parser(Language(tree_sitter_javascript.language()))
    return parser.parse(source.encode()).root_node


def text(node: Node | None) -> str:
    if node is None or node.text is None:
        return ""
    return node.text.decode()


def field(node: Node, name: str) -> Node:
    """A part that the grammar always gives this type of node."""
    part = node.child_by_field_name(name)
    assert part is not None, f"{node.type} has no {name}"
    return part


def parts(node: Node) -> list[Node]:
    """The children that are neither punctuation nor comments."""
    return [child for child in node.named_children if not child.is_extra]


def walk(top: Node, enter: Callable[[Node], bool] = lambda _: True) -> Iterator[Node]:
    """A node and all below it, in the order of the source, but for those that `enter` refuses."""
    waiting = [top]
    while waiting:
        node = waiting.pop()
        yield node
        waiting.extend(filter(enter, reversed(node.named_children)))


def outside_functions(top: Node) -> Iterator[Node]:
    return walk(top, lambda node: node.type not in FUNCTIONS)


def ancestors(node: Node) -> Iterator[Node]:
    """What holds a node, from the innermost."""
    while node.parent:
        node = node.parent
        yield node


def functions_around(node: Node) -> list[Node]:
    return [each for each in ancestors(node) if each.type in FUNCTIONS]


def name_of(function: Node) -> str:
    """The name by which other code would call it."""
    holder = function.parent
    if holder and holder.type != "assignment_pattern":
        for part in ("name", "left", "key", "property"):
            name = holder.child_by_field_name(part)
            if name and name != function:
                return last_word(name)
    return text(function.child_by_field_name("name"))


def last_word(node: Node) -> str:
    """`move`, in `move`, in `bot.move` and in `"move"`."""
    return text(node.child_by_field_name("property") or node).strip("'\"`")


def is_part(node: Node, name: str, *of_types: str) -> bool:
    """Whether a node is the part with this name of a parent of one of these types."""
    parent = node.parent
    if parent is None or parent.type not in of_types:
        return False
    return parent.child_by_field_name(name) == node


def is_plain_name(node: Node) -> bool:
    """Such as `calls` or `this.stats.calls`, which can be written twice and mean the same."""
    return re.fullmatch(r"[\w$#.]+", text(node)) is not None


def without_brackets(node: Node) -> Node:
    while node.type == "parenthesized_expression":
        node = parts(node)[0]
    return node


def is_module(program: Node) -> bool:
    """Whether it uses what only an ES module may."""
    if any(node.type in ("import_statement", "export_statement") for node in parts(program)):
        return True
    if any(node.type == "await" for each in outside_functions(program) for node in each.children):
        return True
    return any(node.type == "meta_property" and "import" in text(node) for node in walk(program))
