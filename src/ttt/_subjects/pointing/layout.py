"""Where the nine places are, and how they look before the person's first move."""

from dataclasses import dataclass, field

from ttt._subjects.pointing.marks import Looks, Marks
from ttt._subjects.programs.screen import Keypad
from ttt._subjects.runtimes.pointer_messages import Area, Look

_NAMES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)


@dataclass
class Layout:
    areas: tuple[Area, ...] = ()  # none where the places are elements or widgets
    # The program may have moved first. Which looks are its marks is found out by clicking them.
    free_looks: set[Look] = field(default_factory=set)
    taken_looks: set[Look] = field(default_factory=set)
    blank: dict[int, Look] = field(default_factory=dict)

    @property
    def keypad(self) -> Keypad:
        if not self.areas:
            return tuple((name,) for name in _NAMES)
        middles = [area.middle for area in self.areas]
        return tuple(
            (f"{name} ({x:.0f}, {y:.0f})",) for name, (x, y) in zip(_NAMES, middles, strict=True)
        )

    def learn(self, looks: Looks, taken: set[Look]) -> None:
        for cell, look in enumerate(looks):
            if look in taken:
                self.taken_looks.add(look)
            else:
                self.free_looks.add(look)
                self.blank.setdefault(cell, look)

    def knows(self, look: Look) -> bool:
        return look in self.free_looks or look in self.taken_looks

    def opening(self, looks: Looks) -> Marks:
        """The marks on a board that the person has not yet touched."""
        taken = {cell for cell in range(9) if looks[cell] in self.taken_looks}
        unknown = [cell for cell in range(9) if not self.knows(looks[cell])]
        if unknown:
            as_before = [self.blank.get(cell, looks[cell]) for cell in range(9)]
            taken |= Marks(as_before).changes(looks).keys() & unknown
        blank = list(looks)
        for cell in taken:
            blank[cell] = self.blank.get(cell, frozenset())
        return Marks(blank, theirs=taken)
