"""How to verify, and the limits that apply."""

import re
from typing import NamedTuple

from ttt._model.claims import NEVER_LOSES, RULES, Stated
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import CHECKS, Scope, Shard, Start

MAX_CELLS = 36
MAX_CELLS_FROM_ANY = 12
MAX_GAMES = 1_000_000
MAX_JOBS = 256
MAX_MEMORY_MB = 2000
MAX_SHARDS = 10_000


class Settings(NamedTuple):
    side: str = "both"
    checks: tuple[str, ...] = CHECKS
    start: Start = "start"
    jobs: int | None = None  # None leaves the number of processes to ttt
    seed: int = 0
    shard: Shard | None = None
    max_memory: int = MAX_MEMORY_MB
    games: int | None = None  # random games a side; by default, a number that suits the board
    scope: Scope | None = None  # None: every game, wherever that is affordable
    wants_counts: bool = True  # else a refuted program's run may end early
    claims: tuple[Stated, ...] = (NEVER_LOSES.name,)  # those that decide the verdict
    budget: float | None = None  # seconds of processor time

    @property
    def rules(self) -> tuple[str, ...]:
        """The named claims that are about how a program keeps the rules."""
        return tuple(name for name in RULES if name in self.claims)

    @property
    def is_only_about_rules(self) -> bool:
        return len(self.rules) == len(self.claims)

    def check(self, game: Game) -> None:
        if self.side not in ("X", "O", "both"):
            raise BadInput(f"The side is X, O or both, not {self.side!r}.")
        if not self.checks or not set(self.checks) <= set(CHECKS):
            given = ",".join(self.checks)
            raise BadInput(f"The checks are one or more of {','.join(CHECKS)}, not {given!r}.")
        if self.start not in ("start", "any"):
            raise BadInput(f"Play is from start or any, not {self.start!r}.")
        if self.scope not in (None, "games", "positions"):
            raise BadInput(f"The scope is games or positions, not {self.scope!r}.")
        if self.jobs is not None and not 1 <= self.jobs <= MAX_JOBS:
            raise BadInput(f"Use 1 to {MAX_JOBS} jobs, not {self.jobs}.")
        if self.max_memory < 1:
            raise BadInput("The memory limit must be 1 MB or more.")
        if self.budget is not None and not self.budget > 0:
            raise BadInput(f"The budget must be a number of seconds above 0, not {self.budget}.")
        if self.games is not None and not 1 <= self.games <= MAX_GAMES:
            raise BadInput(f"Play 1 to {MAX_GAMES:,} games a side, not {self.games}.")
        if self.shard and "exhaustive" not in self.checks:
            raise BadInput("A shard is a part of the exhaustive check. Add that to --checks.")
        self._check_size(game)

    def _check_size(self, game: Game) -> None:
        seeks_a_proof = set(self.checks) != {"games"}
        if seeks_a_proof and game.cells > MAX_CELLS:
            raise BadInput(
                f"{game} is past the limit of {MAX_CELLS} cells for a proof. "
                "Use a smaller board, or hunt for a loss with --checks games."
            )
        if self.start == "any" and game.cells > MAX_CELLS_FROM_ANY:
            raise BadInput(
                f"--from any is limited to {MAX_CELLS_FROM_ANY} cells. Use a smaller board."
            )


def parse_shard(text: str) -> Shard:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]) <= MAX_SHARDS:
        raise BadInput(
            f"{text!r} is no shard. Write I/N with 1 <= I <= N <= {MAX_SHARDS}, as in 2/4."
        )
    return Shard(int(match[1]), int(match[2]))
