"""How one call fared on the probes."""

from collections.abc import Mapping
from typing import NamedTuple

from ttt._subjects.functions.calls import Call

WILD_COST = 2  # of a guess with no clue for it, such as a value for a parameter named `n`


class Trial(NamedTuple):
    call: Call
    legal: float  # the share of the probes
    hits: Mapping[tuple[str, str], float]  # by side and kind, the share with the obvious move
    cost: int = 0  # of the guess

    def _on_worse_side(self, *kinds: str) -> float:
        totals = [sum(self.hits.get((side, kind), 0) for kind in kinds) for side in "XO"]
        return min(totals) / len(kinds)

    @property
    def is_mostly_legal(self) -> bool:
        return self.legal >= 0.75

    @property
    def wins_and_blocks(self) -> bool:
        return self._on_worse_side("win", "block") >= 0.75

    @property
    def is_confirmed(self) -> bool:
        if self.cost >= WILD_COST:  # what it misses may be the fault of the guess
            return self.is_mostly_legal and self.score == 4
        never_misses_one_kind = 1 in (self._on_worse_side("win"), self._on_worse_side("block"))
        return self.is_mostly_legal and (self.wins_and_blocks or never_misses_one_kind)

    @property
    def knows_its_mark(self) -> bool:
        """It wins rather than blocks, which it would not do with the marks the wrong way round."""
        return self.wins_and_blocks and self._on_worse_side("both") >= 0.75

    @property
    def score(self) -> float:
        """Up to 4: wins and blocks, on each side."""
        return round(sum(share for (_side, kind), share in self.hits.items() if kind != "both"), 6)

    @property
    def is_perfect(self) -> bool:
        return self.score == 4 and self.knows_its_mark
