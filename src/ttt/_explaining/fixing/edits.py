"""The small edits that are tried, the smallest kinds first. Each kind looks at one node."""

from collections.abc import Callable, Iterator, Sequence

from tree_sitter import Node

from ttt._explaining.fixing import expressions, names, statements
from ttt._explaining.fixing.source import Edit, Source

Kind = Callable[[Node, Source], Iterator[Edit]]

KINDS: dict[str, Kind] = {
    "an operator": expressions.other_operator,
    "a sign": expressions.other_sign,
    "min and max": names.opposite_name,
    "a constant": expressions.other_constant,
    "an indentation": statements.moved_to_another_block,
    "a copy": expressions.copied,
    "a declaration": statements.declared,
    "a call too many": expressions.unwrapped,
    "another name": names.other_name,
    "the order of two things": statements.swapped_with_the_next,
    "a test for an empty cell or for no move": expressions.stricter_test,
    "a missing statement": statements.added,
    "a missing item": expressions.longer_list,
    "a statement too many": statements.removed,
    "a loop's start": expressions.other_start,
}


def edits_of(source: Source, nodes: Sequence[Node]) -> Iterator[tuple[str, Edit]]:
    """Each with the name of its kind. No two give the same text, and every one parses."""
    seen = {source.text}
    for name, kind in KINDS.items():
        for node in nodes:
            for edit in kind(node, source):
                edited = source.edited(edit)
                if edited not in seen and source.parses(edited):
                    yield name, edit
                seen.add(edited)
