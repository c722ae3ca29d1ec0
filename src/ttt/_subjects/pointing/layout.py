"""Where the nine places are, and how they look before the person's first move."""

from dataclasses import dataclass, field

from ttt._subjects.pointing.marks import Appearances, Marks
from ttt._subjects.programs.screen import Keypad
from ttt._subjects.runtimes.pointer_messages import Appearance, Area

_NAMES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)


@dataclass
class Layout:
    areas: tuple[Area, ...] = ()  # none where the places are elements or widgets
    # The program may have moved first. Clicks tell which appearances are its marks.
    is_taken: dict[Appearance, bool] = field(default_factory=dict)
    blank: dict[int, Appearance] = field(default_factory=dict)

    @property
    def keypad(self) -> Keypad:
        if not self.areas:
            return tuple((name,) for name in _NAMES)
        middles = [area.middle for area in self.areas]
        return tuple(
            (f"{name} ({x:.0f}, {y:.0f})",) for name, (x, y) in zip(_NAMES, middles, strict=True)
        )

    def learn(self, board: Appearances, is_taken: dict[Appearance, bool]) -> None:
        for cell, appearance in enumerate(board):
            self.is_taken[appearance] = is_taken[appearance]
            if not is_taken[appearance]:
                self.blank.setdefault(cell, appearance)

    def opening(self, board: Appearances) -> Marks:
        """The marks on a board that the person has not yet touched."""
        taken = {cell for cell in range(9) if self.is_taken.get(board[cell])}
        unknown = [cell for cell in range(9) if board[cell] not in self.is_taken]
        if unknown:
            as_before = [self.blank.get(cell, board[cell]) for cell in range(9)]
            taken |= Marks(as_before).changes(board).keys() & unknown
        blank = list(board)
        for cell in taken:
            blank[cell] = self.blank.get(cell, frozenset())
        return Marks(blank, theirs=taken)
