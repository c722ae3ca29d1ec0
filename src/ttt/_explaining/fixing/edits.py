"""The small edits that are tried, the likeliest kinds first. Each kind looks at one node."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from tree_sitter import Node

from ttt._explaining.fixing import expressions, names, scores, statements, streaks
from ttt._explaining.source import (
    Edit,
    Source,
    descendants,
    function_around,
    joined,
    replacing,
)
from ttt._subjects.runtimes.javascript.rewriting.syntax import ancestors

Kind = Callable[[Node, Source], Iterator[Edit]]
A_LIMIT = "a limit"  # the one kind that is meant to switch a branch off
_MOST_ALIKE = 3


def _twice(kind: Kind, node: Node, source: Source) -> Iterator[Edit]:
    """A number or a name that is wrong in the same way in like statements of one function."""
    function = function_around(node)
    if function is None or not node.is_named:
        return
    alike = [each for each in descendants(function) if _role_of(each) == _role_of(node)]
    if 1 < len(alike) <= _MOST_ALIKE and node == alike[0]:
        for edit in kind(node, source):
            yield joined([replacing(each, edit.text) for each in alike], source)


def _role_of(node: Node) -> tuple[object, ...]:
    return node.text, node.type, *(around.type for around in islice(ancestors(node), 2))


KINDS: dict[str, Kind] = {
    "a missing draw": scores.missing_draw,
    "a row for a column": expressions.transposed,
    "a missing streak": streaks.missing_streak,
    "two scores": scores.swapped_scores,
    "the size of the scores": scores.larger_scores,
    "the order of two cases": statements.swapped_cases,
    "the first best score": expressions.other_first_score,
    "a constant, twice": partial(_twice, expressions.other_constant),
    A_LIMIT: expressions.higher_limit,
    "an operator": expressions.other_operator,
    "a test for an empty cell or for no move": expressions.stricter_test,
    "a sign": expressions.other_sign,
    "the order of two things": statements.swapped_with_the_next,
    "min and max": names.opposite_name,
    "an indentation": statements.moved_to_another_block,
    "a declaration": statements.declared,
    "a missing statement": statements.added,
    "a constant": expressions.other_constant,
    "the score of a draw": scores.draw_as_a_loss,
    "a copy": expressions.copied,
    "a call or an attribute too many": expressions.unwrapped,
    "a cached bound": scores.window_in_the_key,
    "the depth in a score": scores.depth_in_the_score,
    "another name": names.other_name,
    "a name, twice": partial(_twice, names.other_name),
    "the sign for one side": scores.sign_for_one_side,
    "a missing item": expressions.longer_key,
    "a loop's start": expressions.other_start,
    "a step of one": expressions.off_by_one,
    "a statement too many": statements.removed,
}


def edits_of(
    spots: Sequence[tuple[Source, Node]], seen: set[str]
) -> Iterator[tuple[str, Source, Edit]]:
    """Each with the name of its kind. Every one parses, and adds a new text to `seen`."""
    seen.update(source.text for source, _ in spots)
    for name, kind in KINDS.items():
        for source, node in spots:
            for edit in kind(node, source):
                edited = source.edited(edit)
                if edited not in seen and not source.after(edit).root.has_error:
                    yield name, source, edit
                seen.add(edited)
