"""Tells a repair from an edit that only switches off the faulty part, such as a cache."""

from collections.abc import Sequence

from ttt._explaining.fixing.reloads import Reloads
from ttt._explaining.fixing.sifter import Sifter
from ttt._explaining.source import Edit, Source, descendants, function_around, joined, replacing


def line_switched_off(
    source: Source, edit: Edit, reloads: Reloads, sifter: Sifter, boards: Sequence[str]
) -> int | None:
    """The start of a branch that ran on these boards before the edit, and no longer does."""

    def fails(*edits: Edit) -> bool:
        sifter.load(reloads.of(source, joined(edits, source)))
        return any(sifter.choice_on(board).faulty for board in boards)

    edited = source.root.descendant_for_byte_range(edit.start, edit.end)
    function = function_around(edited or source.root)
    for node in descendants(function) if function else ():
        branch = node.child_by_field_name("consequence") if node.type == "if_statement" else None
        if branch and (branch.end_byte <= edit.start or edit.end <= branch.start_byte):
            trap = replacing(branch, source.trap)
            if not fails(trap, edit) and fails(trap):
                return branch.start_point.row + 1
    return None
