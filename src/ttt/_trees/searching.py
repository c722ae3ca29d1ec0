"""Runs `ttt.gametree` on a written tree, and keeps what each node came to."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import mean

from ttt import gametree
from ttt._trees.reading import Tree


@dataclass(slots=True)
class Node:
    """A node that the search reached. `searched` holds its first children; the rest were not."""

    tree: Tree
    value: float = 0
    bound: gametree.Bound = "exact"
    searched: list["Node"] = field(default_factory=list)

    @property
    def branches(self) -> int:
        return len(self.tree) if isinstance(self.tree, list) else 0

    @property
    def skipped(self) -> range:
        """The children that were pruned. A node at the depth limit is estimated, not pruned."""
        return range(len(self.searched), self.branches if self.searched else 0)


def search(tree: Tree, depth: int | None, *, prune: bool) -> tuple[gametree.Result[int], Node]:
    def enter(node: Node, index: int) -> Node:
        assert isinstance(node.tree, list)
        node.searched.append(Node(node.tree[index]))
        return node.searched[-1]

    def score(node: Node) -> float:
        return mean(leaves(node.tree)) if isinstance(node.tree, list) else node.tree

    def record(node: Node, value: float, bound: gametree.Bound) -> None:
        node.value, node.bound = value, bound

    root, method = Node(tree), gametree.alpha_beta if prune else gametree.minimax
    result = method(root, lambda n: range(n.branches), enter, score, depth=depth, observe=record)
    return result, root


def leaves(tree: Tree) -> Iterator[float]:
    pending = [tree]
    while pending:
        if isinstance(node := pending.pop(), list):
            pending += node
        else:
            yield node


def skipped_paths(node: Node, path: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    for index, child in enumerate(node.searched):
        yield from skipped_paths(child, (*path, index))
    for index in node.skipped:
        yield (*path, index)
