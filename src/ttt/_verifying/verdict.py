"""The verdict. A single run, a merge of shards and an xdist run all get theirs here."""

from typing import NamedTuple

from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_runs import BadLineNotConfirmed, NoCompleteCheck, NotAskedAgain
from ttt._model.results import Counterexample, Verdict


class Decision(NamedTuple):
    verdict: Verdict
    obstacles: tuple[Obstacle, ...] = ()
    counterexample: Counterexample | None = None


def decide(evidence: Evidence) -> Decision:
    """Refuted needs a failure that the engine was seen to play, in a fresh process.

    Proved needs a complete check, no bad line, no obstacle, and answers that were asked for again.
    """
    if evidence.confirmed_failures:
        shortest = min(evidence.confirmed_failures, key=lambda failure: len(failure.moves))
        return Decision("refuted", evidence.obstacles, shortest)
    if evidence.obstacles:
        return Decision("inconclusive", evidence.obstacles)
    if evidence.has_check("refuted"):
        return Decision("inconclusive", (BadLineNotConfirmed(),))
    if not evidence.has_check("proved"):
        return Decision("inconclusive", (NoCompleteCheck(),))
    if not evidence.cross_checked:
        return Decision("inconclusive", (NotAskedAgain(),))
    if evidence.is_one_shard:
        return Decision("partial")
    return Decision("proved")
