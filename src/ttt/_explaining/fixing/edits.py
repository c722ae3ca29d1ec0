"""The small edits that are tried, the likeliest kinds first. Each kind looks at one node."""

from collections.abc import Callable, Iterator, Sequence

from tree_sitter import Node

from ttt._explaining.fixing import expressions, names, scores, statements, streaks
from ttt._explaining.source import Edit, Source

Kind = Callable[[Node, Source], Iterator[Edit]]

KINDS: dict[str, Kind] = {
    "a missing draw": scores.missing_draw,
    "a missing streak": streaks.missing_streak,
    "two scores": scores.swapped_scores,
    "an operator": expressions.other_operator,
    "a sign": expressions.other_sign,
    "min and max": names.opposite_name,
    "a constant": expressions.other_constant,
    "an indentation": statements.moved_to_another_block,
    "the score of a draw": scores.draw_as_a_loss,
    "a copy": expressions.copied,
    "a declaration": statements.declared,
    "a call too many": expressions.unwrapped,
    "a cached bound": scores.window_in_the_key,
    "the sign for one side": scores.sign_for_one_side,
    "the depth in a score": scores.depth_in_the_score,
    "another name": names.other_name,
    "the order of two things": statements.swapped_with_the_next,
    "a test for an empty cell or for no move": expressions.stricter_test,
    "a missing statement": statements.added,
    "a missing item": expressions.longer_key,
    "a statement too many": statements.removed,
    "a loop's start": expressions.other_start,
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
