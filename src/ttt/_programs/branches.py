"""Enumerates a program's rolls over a few actions, by doing them again with each roll forced.

Past what its script forces, a run takes branch 0 of every roll. The branches that it passed by
are run later, and pass by others in their turn, until none is left.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_programs import TooManyRollsInTurn
from ttt._programs.screen import Seen


class Roll(NamedTuple):
    action: int  # which of the actions it followed
    width: int
    choice: int


class Branch(NamedTuple):
    forced: tuple[Roll, ...] = ()

    def scripts(self, actions: int) -> tuple[str, ...]:
        return tuple(
            "e" + ",".join(str(roll.choice) for roll in self.forced if roll.action == action)
            for action in range(actions)
        )

    def was_followed(self, seen: Sequence[Seen]) -> bool:
        """Whether the program took the rolls that this branch was made from."""
        expected = [(roll.action, roll.width) for roll in self.forced]
        return _rolls_taken(seen)[: len(expected)] == expected

    def passed_by(self, seen: Sequence[Seen]) -> Iterator["Branch"]:
        taken = self.forced
        for action, width in _rolls_taken(seen)[len(self.forced) :]:
            for choice in range(1, width):
                yield Branch((*taken, Roll(action, width, choice)))
            taken = (*taken, Roll(action, width, 0))


def _rolls_taken(seen: Sequence[Seen]) -> list[tuple[int, int]]:
    return [(action, width) for action, each in enumerate(seen) for width in each.rolls.widths]


def why_unenumerated(seen: Iterable[Seen]) -> Obstacle | None:
    for each in seen:
        if each.rolls.unenumerated:
            return each.rolls.unenumerated
        if each.rolls.capped:
            return TooManyRollsInTurn()
    return None
