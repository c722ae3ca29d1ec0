"""Obstacles that come from how the checks were run, whatever the engine is like."""

from dataclasses import dataclass

from ttt._model.obstacle_kinds import Excuse, Obstacle

_MOST_SHARDS_LISTED = 20


@dataclass(frozen=True)
class NoCompleteCheck(Obstacle):
    def __str__(self) -> str:
        return (
            "No check covered every line, and random games cannot prove anything. "
            "Add exhaustive to --checks."
        )


@dataclass(frozen=True)
class BadLineNotConfirmed(Obstacle):
    def __str__(self) -> str:
        return "A check found a bad line, but the engine was not seen to repeat it. Run it again."


@dataclass(frozen=True)
class NotAskedAgain(Obstacle):
    def __str__(self) -> str:
        return "The recorded answers were not tested against the engine. Run it again."


@dataclass(frozen=True)
class NoStart(Obstacle):
    def __str__(self) -> str:
        return (
            "This side has no position to start from that is not already lost, so there is "
            "nothing to prove. Leave out --from any, or choose the other side."
        )


@dataclass(frozen=True)
class ShardsMissing(Obstacle):
    numbers: tuple[int, ...]
    of: int

    def __str__(self) -> str:
        listed = ", ".join(f"{number}/{self.of}" for number in self.numbers[:_MOST_SHARDS_LISTED])
        more = "..." if len(self.numbers) > _MOST_SHARDS_LISTED else ""
        return f"Missing shards: {listed}{more}. Run them, and merge again."


@dataclass(frozen=True)
class ShardUnfinished(Obstacle):
    shard: str
    reason: str

    def __str__(self) -> str:
        return f"Shard {self.shard} did not finish cleanly. {self.reason}".strip()


@dataclass(frozen=True)
class NeededAFile(Excuse):
    said: str  # the line of its error that names the file

    def __str__(self) -> str:
        return (
            f"It failed on a file ({self.said}), which it may not where it is meant to run. "
            "Give it that file, and run ttt again."
        )
