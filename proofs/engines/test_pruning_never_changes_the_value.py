"""Alpha-beta gives the value and the path of minimax, on any tree and at any depth."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from ttt import gametree

pytestmark = pytest.mark.sampled

LEAVES = st.integers(-3, 3) | st.floats(allow_nan=False)  # small ones, so that ties are common
TREES = st.recursive(LEAVES, lambda tree: st.lists(tree, min_size=1, max_size=4), max_leaves=40)


def search(method, tree, **how):
    def moves(node):
        return range(len(node)) if isinstance(node, list) else ()

    def evaluate(node):
        return len(node) if isinstance(node, list) else node

    return method(tree, moves, list.__getitem__, evaluate, **how)


def by_definition(tree, depth, maximizing):
    if not isinstance(tree, list):
        return tree
    if depth == 0:
        return len(tree)
    values = [by_definition(child, depth and depth - 1, not maximizing) for child in tree]
    return max(values) if maximizing else min(values)


def claim(pruning):
    saved = []

    @settings(max_examples=200, phases=[Phase.generate])
    @given(st.lists(TREES, min_size=2, max_size=3), st.none() | st.integers(0, 5), st.booleans())
    def holds(tree, depth, maximizing):
        plain = search(gametree.minimax, tree, depth=depth, maximizing=maximizing)
        pruned = search(pruning, tree, depth=depth, maximizing=maximizing)
        assert pruned.value == plain.value == by_definition(tree, depth, maximizing)
        assert pruned.path == plain.path
        saved.append(plain.evaluated - pruned.evaluated)

    holds()
    return saved


def test_pruning_never_changes_the_value(log):
    log.method = "Hypothesis"
    saved = claim(gametree.alpha_beta)
    assert min(saved) >= 0
    assert any(saved)
    log.say(f"{len(saved)} random trees; pruning skipped leaves in {sum(map(bool, saved))}.")


def test_pruning_too_much_is_caught():
    def first_two_only(tree, moves, *rest, **how):
        return gametree.alpha_beta(tree, lambda node: moves(node)[:2], *rest, **how)

    with pytest.raises(AssertionError):
        claim(first_two_only)
