"""The tree of an engine's rolls, found by running it again and again with each roll forced.

A run takes the branches that its script names, and then branch 0 of every further roll. It reports
how many branches each roll had, so the ones that it passed by are known, and are run later:

    tree = RollTree()
    while branches := tree.take(100):
        for branch in branches:
            widths = run(branch.script)
            if not branch.fits(widths):
                ...  # it does not roll as it did before, so its rolls cannot be enumerated
            tree.grow(branch, widths)
"""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple


class Branch(NamedTuple):
    choices: tuple[int, ...] = ()  # the way to go at each of the first rolls
    widths: tuple[int, ...] = ()  # how many ways each of those rolls had

    @property
    def script(self) -> str:
        return "e" + ",".join(map(str, self.choices))

    def fits(self, widths: Sequence[int]) -> bool:
        """Whether a run of this branch met the rolls that led to it."""
        return tuple(widths[: len(self.widths)]) == self.widths


class RollTree:
    def __init__(self) -> None:
        self._waiting = deque([Branch()])

    def take(self, most: int) -> list[Branch]:
        """Branches that are still to be run. When there are none, the tree is complete."""
        return [self._waiting.popleft() for _ in range(min(most, len(self._waiting)))]

    def grow(self, branch: Branch, widths: Sequence[int], most_each: int | None = None) -> None:
        """Add the branches that a run passed by, or for a sample only `most_each` of each roll."""
        taken = branch.choices
        for width in widths[len(taken) :]:
            widths_so_far = tuple(widths[: len(taken) + 1])
            # From the last, because a rare outcome is most often the first or the last.
            for choice in range(width - 1, 0, -1)[:most_each]:
                self._waiting.append(Branch((*taken, choice), widths_so_far))
            taken = (*taken, 0)
