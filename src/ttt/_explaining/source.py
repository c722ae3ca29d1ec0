"""An engine's source as a syntax tree, in Python or JavaScript, and an edit of it."""

import difflib
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import tree_sitter_javascript
import tree_sitter_python
from tree_sitter import Language, Node, Parser

from ttt._formats.notebook import place_in
from ttt._subjects.runtimes.javascript.rewriting import syntax

FUNCTIONS = {"function_definition", "lambda", *syntax.FUNCTIONS}
BLOCKS = {"block", "statement_block"}
MEMBERS = {"attribute", "member_expression"}
ASSIGNMENTS = {"assignment", "variable_declarator"}
_PLAIN_VALUES = {"string", "integer", "number", "unary_operator", "none", "null"}
_INLINE_SCRIPT = re.compile(rb"(?is)<script\b(?![^>]*(?:json|template))[^>]*>(.*?)</script")


class Edit(NamedTuple):
    """Puts `text` in the place of some bytes, so that all other layout is kept."""

    start: int
    end: int
    text: str


def replacing(node: Node, text: str) -> Edit:
    return Edit(node.start_byte, node.end_byte, text)


def joined(edits: Iterable[Edit], source: "Source") -> Edit:
    """One edit that makes several, which must not overlap."""
    (start, end, text), *later = sorted(edits)
    for edit in later:
        text, end = text + source.between(end, edit.start) + edit.text, edit.end
    return Edit(start, end, text)


def swapping(first: Node, second: Node, source: "Source") -> Edit:
    return joined([replacing(first, text_of(second)), replacing(second, text_of(first))], source)


def text_of(node: Node) -> str:
    return (node.text or b"").decode()


def descendants(node: Node, enter: Callable[[Node], bool] = lambda _: True) -> Iterator[Node]:
    yield node
    for child in node.children:
        if enter(child):
            yield from descendants(child, enter)


def function_around(node: Node) -> Node | None:
    return next((around for around in syntax.ancestors(node) if around.type in FUNCTIONS), None)


def parameters_around(node: Node) -> list[str]:
    function = function_around(node)
    parameters = function.child_by_field_name("parameters") if function else None
    if parameters is None:
        return []
    names = (
        text_of(each.children[0] if each.children else each) for each in parameters.named_children
    )
    return [name for name in names if name != "self"]


def is_field(node: Node, *fields: str) -> bool:
    """Whether its parent holds it under one of these names, such as `condition`."""
    parent = node.parent
    return parent is not None and any(parent.child_by_field_name(name) == node for name in fields)


def is_within(node: Node, *types: str) -> bool:
    """Whether its parent is of one of these types."""
    return node.parent is not None and node.parent.type in types


def distinct_texts(nodes: Iterable[Node]) -> list[str]:
    return list(dict.fromkeys(map(text_of, nodes)))


def name_of(function: Node) -> str:
    """Empty if other code has none to call it by."""
    if function.type.endswith(("_definition", "_declaration")):
        return text_of(function.child_by_field_name("name") or function)
    return syntax.name_of(function)


def name_called(call: Node) -> str:
    return text_of(call.children[0]).rpartition(".")[2]


def _only_scripts(page: bytes) -> bytes:
    """All else is blanked, so that each byte of a script keeps its place."""
    kept = bytearray(re.sub(rb"[^\n]", b" ", page))
    for script in _INLINE_SCRIPT.finditer(page):
        kept[script.start(1) : script.end(1)] = script[1]
    return bytes(kept)


class Source:
    def __init__(self, text: str, is_python: bool, path: Path = Path(), name: str = "") -> None:
        self.text, self.is_python, self.path, self.name = text, is_python, path, name
        self.is_a_page = path.suffix.lower() in (".html", ".htm")
        self._bytes = text.encode()
        grammar = tree_sitter_python if is_python else tree_sitter_javascript
        self._parser = Parser(Language(grammar.language()))
        self.script = _only_scripts(self._bytes).decode() if self.is_a_page else text
        self.root = self._parser.parse(self.script.encode()).root_node
        # A block that fails, and so shows whether the one that it replaces runs.
        self.trap = "raise SystemError" if is_python else "{ throw new Error(); }"
        self.functions_that_ran: list[Node] = []  # filled in once the engine has been tried

    def of_type(self, *types: str) -> list[Node]:
        return [node for node in descendants(self.root) if node.type in types]

    @cached_property
    def functions(self) -> list[Node]:
        return [node for node in self.of_type(*FUNCTIONS) if node.is_named]

    def place_of(self, line: int) -> str:
        return f"{place_in(self.text, line)} of {self.name}"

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
    def empty_cells(self) -> list[str]:
        """All that may stand for one."""
        return [
            *self.constant_names,
            *self.short_strings,
            "None" if self.is_python else "null",
            "0",
        ]

    @cached_property
    def marks(self) -> list[str]:
        """The names and texts that seem to stand for a player."""
        is_a_mark = re.compile(r"""(?i)['"][XO]['"]|.*(ai|comp|cpu|bot|hum|player).*""").fullmatch
        return list(filter(is_a_mark, [*self.constant_names, *self.short_strings]))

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

    def after(self, edit: Edit) -> "Source":
        return Source(self.edited(edit), self.is_python, self.path, self.name)

    def diff(self, edit: Edit) -> str:
        old, new = self.text.splitlines(), self.edited(edit).splitlines()
        lines = difflib.unified_diff(old, new, self.name, f"fixed/{self.name}", n=2, lineterm="")
        return "\n".join(lines) + "\n"
