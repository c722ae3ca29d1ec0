"""Tells marks from everything else that changes on a board.

It needs no knowledge of how an X or an O looks. The reply is the free place that changed, where
the other free places did not, or not in that way.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ttt._subjects.runtimes.pointer_messages import Appearance, Observation

Appearances = Sequence[Appearance]


@dataclass(frozen=True)
class Reply:
    cells: tuple[int, ...]  # none if it has not moved; more than one if it broke the rules
    observation: Observation  # the first that shows it


@dataclass
class Marks:
    """The marks of one game so far."""

    blank: Appearances
    # For each of the person's cells, the features that the mark added to it.
    mine: dict[int, Appearance] = field(default_factory=dict)
    theirs: set[int] = field(default_factory=set)
    their_mark: Appearance = frozenset()  # the features that its first reply added

    @property
    def free(self) -> list[int]:
        return [cell for cell in range(9) if cell not in self.mine and cell not in self.theirs]

    @property
    def my_letter(self) -> str:
        """X or O, if the text or the class of the person's mark says so. It decides nothing."""
        features = next(iter(self.mine.values()), frozenset())
        letters = {feature.partition(":")[2].upper() for feature in features} & {"X", "O"}
        return letters.pop() if len(letters) == 1 else ""

    def note_my_move(self, cell: int, observations: Sequence[Observation]) -> bool:
        """False if the click on this free cell left no mark."""
        if self._is_intact(observations[-1].board):
            observations = observations[-1:]  # what came and went was only a hover effect
        for observation in reversed(observations):
            if self._is_intact(observation.board) and cell in self.changes(observation.board, cell):
                self.mine[cell] = observation.board[cell] - self.blank[cell]
                return True
        return False

    def find_reply(self, observations: Sequence[Observation]) -> Reply | None:
        """Reads the latest board that is neither wiped nor covered. None if there is none."""
        readings = [self._replies_in(observation.board) for observation in observations]
        for cells in reversed(readings):
            if cells is not None:
                return Reply(cells, observations[readings.index(cells)])
        return None

    def note_reply(self, reply: Reply) -> None:
        for cell in reply.cells:
            self.theirs.add(cell)
            self.mine.pop(cell, None)
            self.their_mark = self.their_mark or reply.observation.board[cell] - self.blank[cell]

    def changes(self, board: Appearances, clicked: int | None = None) -> dict[int, Appearance]:
        """How each free place has changed, but for what befell them all, such as being disabled."""
        changes = {cell: board[cell] ^ self.blank[cell] for cell in self.free}
        others = [change for cell, change in changes.items() if cell != clicked]
        if len(others) > 1:
            common = frozenset.intersection(*others)
            if self._shows_their_mark(common):  # it has taken every free place
                common -= self.their_mark
            changes = {cell: change - common for cell, change in changes.items()}
        return {cell: change for cell, change in changes.items() if change}

    def _is_intact(self, board: Appearances) -> bool:
        """Whether this is still the board of this game."""
        if not board:
            return False
        if any(board[cell] == self.blank[cell] for cell in (*self.mine, *self.theirs)):
            return False
        # A highlight changes some marks. Only something that covers the board changes them all.
        kept = [share(added, board[cell]) for cell, added in self.mine.items()]
        return max(kept, default=1) >= 1 / 4

    def _replies_in(self, board: Appearances) -> tuple[int, ...] | None:
        if not self._is_intact(board):
            return None
        changes = self.changes(board)
        if len(changes) == 1:
            return tuple(changes)
        if not changes:
            return self._overwritten(board)
        marked = [cell for cell in changes if self._shows_their_mark(board[cell] & changes[cell])]
        if marked:
            return tuple(marked)
        return self._like_their_mark(board, changes) or self._like_my_mark(changes) or None

    def _like_their_mark(
        self, board: Appearances, changes: dict[int, Appearance]
    ) -> tuple[int, ...]:
        if not self.their_mark:
            return ()
        shares = {cell: share(self.their_mark, board[cell] & changes[cell]) for cell in changes}
        best = max(shares.values())
        return tuple(cell for cell in shares if shares[cell] == best > 1 / 2)

    def _like_my_mark(self, changes: dict[int, Appearance]) -> tuple[int, ...]:
        """The place that changed in the same respects, such as its text, as the person's did."""
        respects = _respects(frozenset().union(*self.mine.values()))
        shares = {cell: share(respects, _respects(change)) for cell, change in changes.items()}
        best = max(shares.values())
        likest = tuple(cell for cell in shares if shares[cell] == best)
        return likest if len(likest) == 1 else ()

    def _overwritten(self, board: Appearances) -> tuple[int, ...]:
        """The person's cells that have come to show the program's mark."""
        return tuple(cell for cell in self.mine if self._shows_their_mark(board[cell]))

    def _shows_their_mark(self, appearance: Appearance) -> bool:
        """Goes by the features that the program's mark has, and the person's has not."""
        telling = self.their_mark.difference(*self.mine.values())
        return bool(telling) and share(telling, appearance) > 3 / 4


def share(features: Appearance, appearance: Appearance) -> float:
    """How much of `features` is in `appearance`."""
    return len(features & appearance) / len(features) if features else 1


def _respects(features: Appearance) -> Appearance:
    return frozenset(feature.partition(":")[0] for feature in features)
