"""What is known about one side of an engine. The verdict is decided from this alone."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from ttt._model.obstacle_kinds import Obstacle
from ttt._model.results import Check, Counterexample


class Evidence(NamedTuple):
    # By name. A check is "proved" if it covered every line and found no bad one.
    checks: Mapping[str, Check] = MappingProxyType({})
    # Losses, crashes and illegal moves that the engine itself was seen to play.
    confirmed_failures: tuple[Counterexample, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    # The record was tested against the engine, in another process.
    cross_checked: bool = False
    # The checks were given only one shard's share of the lines.
    is_one_shard: bool = False

    def joined(self, later: "Evidence") -> "Evidence":
        return Evidence(
            checks={**self.checks, **later.checks},
            confirmed_failures=self.confirmed_failures + later.confirmed_failures,
            obstacles=self.obstacles + later.obstacles,
            cross_checked=self.cross_checked or later.cross_checked,
            is_one_shard=self.is_one_shard or later.is_one_shard,
        )

    @property
    def is_clean(self) -> bool:
        return not self.confirmed_failures and not self.obstacles

    def has_obstacle(self, kind: type[Obstacle]) -> bool:
        return any(isinstance(obstacle, kind) for obstacle in self.obstacles)

    def has_check(self, status: str) -> bool:
        return any(check.status == status for check in self.checks.values())
