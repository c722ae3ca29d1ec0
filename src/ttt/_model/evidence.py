"""What is known about one side of an engine. The verdict is decided from this alone."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from ttt._model.claims import Claim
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
    # By claim and name, what a check found of one claim. It takes the place of that in `checks`.
    claim_checks: Mapping[tuple[str, str], Check] = MappingProxyType({})

    def joined(self, later: "Evidence") -> "Evidence":
        return Evidence(
            checks={**self.checks, **later.checks},
            confirmed_failures=self.confirmed_failures + later.confirmed_failures,
            obstacles=self.obstacles + later.obstacles,
            cross_checked=self.cross_checked or later.cross_checked,
            is_one_shard=self.is_one_shard or later.is_one_shard,
            claim_checks={**self.claim_checks, **later.claim_checks},
        )

    def only_for(self, claim: Claim) -> "Evidence":
        """The same, with checks that say nothing of other claims."""
        checks = {(claim.name, name): check for name, check in self.checks.items()}
        return self._replace(checks={}, claim_checks=checks)

    def about(self, claim: Claim) -> "Evidence":
        """All that bears on one claim. An obstacle bears on every claim."""
        own = {name: check for (of, name), check in self.claim_checks.items() if of == claim.name}
        failures = tuple(filter(claim.is_broken_by, self.confirmed_failures))
        return self._replace(
            checks={**self.checks, **own}, confirmed_failures=failures, claim_checks={}
        )

    def may_prove(self, claims: Iterable[Claim]) -> bool:
        """Whether nothing stands against at least one of them."""
        is_open = any(not self.about(claim).confirmed_failures for claim in claims)
        return is_open and not self.obstacles

    def has_obstacle(self, kind: type[Obstacle]) -> bool:
        return any(isinstance(obstacle, kind) for obstacle in self.obstacles)

    def has_check(self, status: str) -> bool:
        checks = [*self.checks.values(), *self.claim_checks.values()]
        return any(check.status == status for check in checks)
