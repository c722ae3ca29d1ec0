"""What the steps that examine one side of an engine all work with."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ttt._boards import after_each_move
from ttt._checks.exhaustive import Ask, Walk
from ttt._model.evidence import Evidence
from ttt._model.strategy import Answer, Strategy
from ttt._running.engine import Engine
from ttt._running.pool import Pool
from ttt._verifying.scope import Scope
from ttt._verifying.settings import Settings
from ttt._verifying.watch import Watch
from ttt.engine import to_move


@dataclass(frozen=True)
class Workbench:
    """An engine with its processes. Both sides, and all of a worker's shards, share one."""

    engine: Engine
    recorded: Pool  # its answers make the record
    live: Pool  # other processes, under another hash seed, which test the record
    watch: Watch
    # Under xdist, wraps the engine in a store of answers that the other workers fill too.
    share_answers: Callable[[Ask, Callable[[], bool]], Ask] | None = None


@dataclass(frozen=True)
class SideRun:
    bench: Workbench
    side: str
    settings: Settings
    scope: Scope
    record: Strategy  # filled by the walk, or by Z3 when there is no walk
    # The positions that this engine's process answered, rather than another worker's.
    asked_here: list[int] = field(default_factory=list)
    # Live answers that took long, by board, so that they are not asked for a third time.
    slow_answers: dict[str, Answer] = field(default_factory=dict)

    @cached_property
    def walk(self) -> Walk:
        """Made on first use, so that the other checks can run without any of its code."""
        walk = Walk(self.record.game, self.side, self.scope.starts)
        walk.strategy = self.record
        return walk

    def openings(self) -> Iterator[str]:
        """The recorded boards on which the engine makes its first move of a game."""
        for start in self.scope.starts:
            for board in [start] if to_move(start) == self.side else after_each_move(start):
                if board in self.record:
                    yield board

    def gaps_in_record(self) -> Evidence:
        """An obstacle, if the engine may have other moves than those in the record."""
        unenumerated = self.record.first_unenumerated()
        return Evidence(obstacles=(unenumerated,) if unenumerated else ())

    def announce(self, task: str) -> None:
        self.bench.watch.begin(f"as {self.side}, {task}")
