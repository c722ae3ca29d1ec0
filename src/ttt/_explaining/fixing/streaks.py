"""Adds a streak that the test for a win lacks, as a copy of one that it has."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ttt import engine
from ttt._explaining.source import BLOCKS, Edit, Source, text_of

_STREAKS = [list(range(9)[streak]) for streak in engine.streaks(engine.CLASSIC)]
_CELL = (
    re.compile(r"(\d)(\]\[|, ?)(\d)(?=[\])])"),
    re.compile(r"(\d)"),
)  # a row and a column, or a number
_JOINS = {"list": ", ", "tuple": ", ", "array": ", ", "or": " or ", "||": " || "}


def missing_streak(node: Node, source: Source) -> Iterator[Edit]:
    """After an item of a table, one side of an `or`, or a whole `if`."""
    if node.parent is None or not node.is_named:
        return
    join = _JOINS.get(node.parent.type) or _JOINS.get(
        node.parent.children[1 % node.parent.child_count].type
    )
    if node.parent.type in BLOCKS and node.type in ("if_statement", "expression_statement"):
        join = source.newline + source.indent_of(node)
    for copy in _copies(text_of(node)) if join else ():
        if copy not in source.text:
            yield Edit(node.end_byte, node.end_byte, f"{join}{copy}")


def _copies(text: str) -> Iterator[str]:
    if diagonal := re.search(r"\[(\w+)\]\[\1\]", text):
        yield text.replace(diagonal[0], f"[{diagonal[1]}][2 - {diagonal[1]}]")
    yield re.sub(r"\[(\w+)\]\[(\w+)\]", r"[\2][\1]", text)  # a column for a row
    for pattern in _CELL:
        for first in (0, 1):
            names = _names(pattern.groups > 1, first)
            named = (_digits(match) for match in pattern.finditer(text))
            own = list(dict.fromkeys(names[name] for name in named if name in names))
            if sorted(own) in _STREAKS:
                for streak in _STREAKS:
                    yield _moved(text, pattern, names, dict(zip(own, streak, strict=True)))


def _names(in_pairs: bool, first: int) -> dict[str, int]:
    if in_pairs:
        return {f"{cell // 3 + first}{cell % 3 + first}": cell for cell in range(9)}
    return {str(cell + first): cell for cell in range(9)}


def _digits(match: re.Match[str]) -> str:
    return "".join(match.groups()[::2])


def _moved(text: str, pattern: re.Pattern[str], names: dict[str, int], to: dict[int, int]) -> str:
    new_names = {name: list(names)[to[cell]] for name, cell in names.items() if cell in to}

    def renamed(match: re.Match[str]) -> str:
        between = match[2] if pattern.groups > 1 else ""
        return between.join(new_names.get(_digits(match), _digits(match)))

    return pattern.sub(renamed, text)
