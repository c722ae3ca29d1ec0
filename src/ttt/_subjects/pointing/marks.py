"""Tells marks from everything else that changes on a board.

Nothing here knows what an X or an O looks like. The reply is the free place that changed, where
the other free places did not, or not in that way.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ttt._subjects.runtimes.pointer_messages import Glimpse, Look

Looks = Sequence[Look]


@dataclass(frozen=True)
class Reply:
    cells: tuple[int, ...]  # none if it has not moved; more than one if it broke the rules
    glimpse: Glimpse  # the first that shows it


@dataclass
class Marks:
    """The marks of one game so far."""

    blank: Looks
    # For each of the person's cells, the features that the mark added to it.
    mine: dict[int, Look] = field(default_factory=dict)
    theirs: set[int] = field(default_factory=set)
    their_mark: Look = frozenset()  # the features that its first reply added

    @property
    def free(self) -> list[int]:
        return [cell for cell in range(9) if cell not in self.mine and cell not in self.theirs]

    def note_my_move(self, cell: int, glimpses: Sequence[Glimpse]) -> bool:
        """False if the click on this free cell left no mark."""
        if self._is_intact(glimpses[-1].looks):
            glimpses = glimpses[-1:]  # what came and went was only a hover effect
        for glimpse in reversed(glimpses):
            if self._is_intact(glimpse.looks) and cell in self.changes(glimpse.looks, cell):
                self.mine[cell] = glimpse.looks[cell] - self.blank[cell]
                return True
        return False

    def find_reply(self, glimpses: Sequence[Glimpse]) -> Reply | None:
        """By the latest glimpse that is neither wiped nor covered. None if there is none."""
        readings = [self._replies_in(glimpse.looks) for glimpse in glimpses]
        for cells in reversed(readings):
            if cells is not None:
                return Reply(cells, glimpses[readings.index(cells)])
        return None

    def note_reply(self, reply: Reply) -> None:
        for cell in reply.cells:
            self.theirs.add(cell)
            self.mine.pop(cell, None)
            self.their_mark = self.their_mark or reply.glimpse.looks[cell] - self.blank[cell]

    def changes(self, looks: Looks, clicked: int | None = None) -> dict[int, Look]:
        """How each free place has changed, but for what befell them all, such as being disabled."""
        changes = {cell: looks[cell] ^ self.blank[cell] for cell in self.free}
        others = [change for cell, change in changes.items() if cell != clicked]
        if len(others) > 1:
            common = frozenset.intersection(*others)
            changes = {cell: change - common for cell, change in changes.items()}
        return {cell: change for cell, change in changes.items() if change}

    def _is_intact(self, looks: Looks) -> bool:
        """Whether this is still the board of this game."""
        if not looks:
            return False
        if any(looks[cell] == self.blank[cell] for cell in (*self.mine, *self.theirs)):
            return False
        # A highlight changes some marks. Only something that covers the board changes them all.
        kept = [_share(added, looks[cell]) for cell, added in self.mine.items()]
        return max(kept, default=1) >= 1 / 4

    def _replies_in(self, looks: Looks) -> tuple[int, ...] | None:
        if not self._is_intact(looks):
            return None
        changes = self.changes(looks)
        if len(changes) == 1:
            return tuple(changes)
        if not changes:
            return self._overwritten(looks)
        return self._like_their_mark(looks, changes) or self._like_my_mark(changes) or None

    def _like_their_mark(self, looks: Looks, changes: dict[int, Look]) -> tuple[int, ...]:
        if not self.their_mark:
            return ()
        shares = {cell: _share(self.their_mark, looks[cell] & changes[cell]) for cell in changes}
        best = max(shares.values())
        return tuple(cell for cell in shares if shares[cell] == best > 1 / 2)

    def _like_my_mark(self, changes: dict[int, Look]) -> tuple[int, ...]:
        """The place that changed in the same respects, such as its text, as the person's did."""
        respects = _respects(frozenset().union(*self.mine.values()))
        shares = {cell: _share(respects, _respects(change)) for cell, change in changes.items()}
        best = max(shares.values())
        likest = tuple(cell for cell in shares if shares[cell] == best)
        return likest if len(likest) == 1 else ()

    def _overwritten(self, looks: Looks) -> tuple[int, ...]:
        """The person's cells that have come to show the program's mark."""
        my_marks = frozenset().union(*self.mine.values())
        telling = self.their_mark - my_marks
        if not telling:
            return ()
        return tuple(cell for cell in self.mine if _share(telling, looks[cell]) > 3 / 4)


def _share(features: Look, look: Look) -> float:
    """How much of `features` is in `look`."""
    return len(features & look) / len(features) if features else 1


def _respects(features: Look) -> Look:
    return frozenset(feature.partition(":")[0] for feature in features)
