"""How to verify, and the limits that apply."""

from typing import Literal, NamedTuple

from ttt._errors import BadInput
from ttt._game import Game
from ttt._results import CHECKS, Shard

MAX_CELLS = 36
MAX_CELLS_FROM_ANY = 12
MAX_JOBS = 256
MAX_MEMORY_MB = 2000


class Settings(NamedTuple):
    side: str = "both"
    checks: tuple[str, ...] = CHECKS
    start: Literal["start", "any"] = "start"
    jobs: int = 1
    seed: int = 0
    shard: Shard | None = None
    max_memory: int = MAX_MEMORY_MB

    def check(self, game: Game) -> None:
        rules = (
            (self.side in ("X", "O", "both"), f"The side is X, O or both, not {self.side!r}."),
            (
                bool(self.checks) and set(self.checks) <= set(CHECKS),
                f"The checks are one or more of {','.join(CHECKS)}, not {','.join(self.checks)!r}.",
            ),
            (self.start in ("start", "any"), f"Play is from start or any, not {self.start!r}."),
            (1 <= self.jobs <= MAX_JOBS, f"Use 1 to {MAX_JOBS} jobs, not {self.jobs}."),
            (self.max_memory >= 1, "The memory limit must be 1 MB or more."),
            (
                game.cells <= MAX_CELLS,
                f"{game} is past the limit of {MAX_CELLS} cells for a proof. "
                "Use a smaller board, or try the engine with ttt play.",
            ),
            (
                self.start == "start" or game.cells <= MAX_CELLS_FROM_ANY,
                f"--from any is limited to {MAX_CELLS_FROM_ANY} cells. Use a smaller board.",
            ),
            (
                not self.shard or "exhaustive" in self.checks,
                "A shard is a part of the exhaustive check. Add that to --checks.",
            ),
        )
        for holds, message in rules:
            if not holds:
                raise BadInput(message)
