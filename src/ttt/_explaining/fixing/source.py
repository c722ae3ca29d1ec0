"""An engine's source as a syntax tree, in Python or JavaScript, and an edit of it."""

import difflib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import tree_sitter_javascript
import tree_sitter_python
from tree_sitter import Language, Node, Parser

FUNCTIONS = {
    "function_definition",
    "lambda",
    "function_declaration",
    "function_expression",
    "arrow_function",
    "method_definition",
}
BLOCKS = {"block", "statement_block"}
ASSIGNMENTS = {"assignment", "variable_declarator"}
_PLAIN_VALUES = {"string", "integer", "number", "unary_operator", "none", "null"}


class Edit(NamedTuple):
    """Puts `text` in the place of some bytes, so that all other layout is kept."""

    start: int
    end: int
    text: str


def replacing(node: Node, text: str) -> Edit:
    return Edit(node.start_byte, node.end_byte, text)


def text_of(node: Node) -> str:
    return (node.text or b"").decode()


def descendants(node: Node, enter: Callable[[Node], bool] = lambda _: True) -> Iterator[Node]:
    yield node
    for child in node.children:
        if enter(child):
            yield from descendants(child, enter)


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        node = node.parent
        yield node


def function_around(node: Node) -> Node | None:
    return next((around for around in ancestors(node) if around.type in FUNCTIONS), None)


def is_field(node: Node, *fields: str) -> bool:
    """Whether its parent holds it under one of these names, such as `condition`."""
    parent = node.parent
    return parent is not None and any(parent.child_by_field_name(name) == node for name in fields)


def distinct_texts(nodes: Iterable[Node]) -> list[str]:
    return list(dict.fromkeys(map(text_of, nodes)))


class Source:
    def __init__(self, text: str, is_python: bool) -> None:
        self.text, self.is_python = text, is_python
        self._bytes = text.encode()
        grammar = tree_sitter_python if is_python else tree_sitter_javascript
        self._parser = Parser(Language(grammar.language()))
        self.root = self._parser.parse(self._bytes).root_node
        self.functions_that_ran: list[Node] = []  # filled in once the engine has been tried

    def of_type(self, *types: str) -> list[Node]:
        return [node for node in descendants(self.root) if node.type in types]

    @cached_property
    def short_strings(self) -> list[str]:
        """Such as its marks, its empty cell and the keys of its records, with their quotes."""
        return [text for text in distinct_texts(self.of_type("string")) if len(text) <= 10]

    @cached_property
    def constant_names(self) -> list[str]:
        """The globals that hold a plain value, such as `EMPTY`."""
        return [
            text_of(node.children[0])
            for node in self.of_type(*ASSIGNMENTS)
            if node.children[-1].type in _PLAIN_VALUES and not function_around(node)
        ]

    @property
    def newline(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def between(self, start: int, end: int) -> str:
        return self._bytes[start:end].decode()

    def line_start(self, node: Node) -> int:
        return node.start_byte - node.start_point.column

    def indent_of(self, node: Node) -> str:
        before = self.between(self.line_start(node), node.start_byte)
        return before.removesuffix(before.lstrip())

    def line_of(self, edit: Edit) -> int:
        """The first line that it changes, from 1."""
        pairs = zip(self.text.splitlines(), self.edited(edit).splitlines(), strict=False)
        changed = (number for number, (old, new) in enumerate(pairs, 1) if old != new)
        return next(changed, self._bytes.count(b"\n", 0, edit.start) + 1)

    def edited(self, edit: Edit) -> str:
        return self.between(0, edit.start) + edit.text + self.between(edit.end, len(self._bytes))

    def parses(self, text: str) -> bool:
        return not self._parser.parse(text.encode()).root_node.has_error

    def diff(self, edit: Edit, name: str) -> str:
        old, new = self.text.splitlines(), self.edited(edit).splitlines()
        lines = difflib.unified_diff(old, new, name, f"fixed/{name}", n=2, lineterm="")
        return "\n".join(lines) + "\n"
