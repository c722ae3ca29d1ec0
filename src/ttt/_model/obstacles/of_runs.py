"""Obstacles that come from how the checks were run, whatever the engine is like."""

from ttt._model.obstacle_kinds import Excuse, Obstacle

_MOST_SHARDS_LISTED = 20


class NoCompleteCheck(Obstacle):
    words = (
        "No check covered every line, and random games cannot prove anything. "
        "Add exhaustive to --checks."
    )


class BadLineNotConfirmed(Obstacle):
    words = "A check found a bad line, but the engine was not seen to repeat it. Run it again."


class NotAskedAgain(Obstacle):
    words = "The recorded answers were not tested against the engine. Run it again."


class NoStart(Obstacle):
    words = (
        "This side has no position to start from that is not already lost, so there is "
        "nothing to prove. Leave out --from any, or choose the other side."
    )


class ShardsMissing(Obstacle):
    def __init__(self, numbers: tuple[int, ...], of: int) -> None:
        listed = ", ".join(f"{number}/{of}" for number in numbers[:_MOST_SHARDS_LISTED])
        more = "..." if len(numbers) > _MOST_SHARDS_LISTED else ""
        self.words = f"Missing shards: {listed}{more}. Run them, and merge again."


class ShardUnfinished(Obstacle):
    def __init__(self, shard: str, reason: str) -> None:
        self.words = f"Shard {shard} did not finish cleanly. {reason}".strip()


class NeededAFile(Excuse):
    def __init__(self, said: str) -> None:
        """`said` is the line of its error that names the file."""
        self.words = (
            f"It failed on a file ({said}), which it may not where it is meant to run. "
            "Give it that file, and run ttt again."
        )
