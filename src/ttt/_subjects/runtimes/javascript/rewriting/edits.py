"""Changes to a source that leave every line where it was, so that errors name the right one."""

from collections import defaultdict

from tree_sitter import Node


class Edits:
    def __init__(self, source: str) -> None:
        self._source = source.encode()
        self._wrappers: list[tuple[Node, str, str]] = []
        self._replacements: list[tuple[Node, str]] = []

    def wrap(self, node: Node, before: str, after: str = "") -> None:
        """Put text around a node. Of two wrappers of the same text, the later is the inner."""
        self._wrappers.append((node, before, after))

    def put_first(self, statement: Node, code: str) -> None:
        """Put code ahead of a statement and of all its wrappers."""
        self._wrappers.insert(0, (statement, code, ""))

    def replace(self, token: Node, new: str) -> None:
        self._replacements.append((token, new))

    def applied(self) -> str:
        inserted: defaultdict[int, str] = defaultdict(str)
        outer_first = sorted(self._wrappers, key=lambda each: each[0].start_byte - _end(each[0]))
        for node, _, after in reversed(outer_first):
            inserted[_end(node)] += after
        for node, before, _ in outer_first:
            inserted[node.start_byte] += before
        resume_at = {}
        for token, new in self._replacements:
            inserted[token.start_byte] += new
            resume_at[token.start_byte] = token.end_byte

        pieces = []
        copied = 0
        for place in sorted(inserted):
            pieces += [self._source[copied:place], inserted[place].encode()]
            copied = resume_at.get(place, place)
        pieces.append(self._source[copied:])
        return b"".join(pieces).decode()


def _end(node: Node) -> int:
    """Where its code ends. The parser counts a comment after a statement as part of it."""
    while code := [child for child in node.children if not child.is_extra]:
        node = code[-1]
    return node.end_byte
