"""Draws a searched tree as text."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ttt._trees.reading import Tree
from ttt._trees.searching import Node, leaves

MAX_LINES = 1000
_SIGNS = {"exact": "", "at least": ">= ", "at most": "<= "}


def draw(root: Node, best_path: Sequence[int]) -> str:
    lines = list(islice(_lines(root, best_path, True, "", ""), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        return f"Not drawn: it would take more than {MAX_LINES:,} lines. --depth cuts it short."
    return "\n".join(lines)


def number(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.15g}"


def _lines(
    node: Node, best_path: Sequence[int] | None, maximizing: bool, lead: str, indent: str
) -> Iterator[str]:
    """`best_path` is what remains of it below this node, or None if the node is not on it."""
    yield lead + _label(node, maximizing) + ("" if best_path is None else " *")
    if not node.searched:
        return
    assert isinstance(node.tree, list)
    for index, subtree in enumerate(node.tree):
        fork, stem = ("`--", "    ") if index == node.branches - 1 else ("|--", "|   ")
        child_lead = f"{indent}{fork} {index}: "
        if index in node.skipped:
            yield f"{child_lead}skipped ({_leaf_count(subtree)})"
            continue
        rest = best_path[1:] if best_path and best_path[0] == index else None
        yield from _lines(node.searched[index], rest, not maximizing, child_lead, indent + stem)


def _label(node: Node, maximizing: bool) -> str:
    if node.searched:
        return f"{'max' if maximizing else 'min'} {_SIGNS[node.bound]}{number(node.value)}"
    estimate = f" (mean of {_leaf_count(node.tree)})" if node.branches else ""
    return number(node.value) + estimate


def _leaf_count(tree: Tree) -> str:
    count = sum(1 for _ in leaves(tree))
    return "1 leaf" if count == 1 else f"{count:,} leaves"
