"""How many games there may be, and how many ttt will play.

Limits are counts and never seconds, so that a busy machine gives the same verdict.
"""

import math

from ttt._checks.sampled_games import Sample
from ttt._verifying.side_run import SideRun

MOST_GAMES = 300_000
MOST_MERGED_GAMES = 1_000_000  # most of which end at their first reply
MOST_GAMES_UNASKED = 12_000  # of a function, which has a record to fall back on
MOST_GAMES_WITHOUT_FORKS = 1_000  # of a function, each of which takes a new process
MOST_GAMES_TO_COUNT = 8_000  # once a proof is out of the question
MOST_UNMERGED_GAMES = 50_000  # of a program that can be forked. Others get MOST_GAMES_UNASKED
_USUAL_REPLIES = 3  # that the rolls of one turn lead to


def most_games(run: SideRun) -> int:
    if run.merges_rolls:
        return MOST_MERGED_GAMES
    if not run.subject.function or run.settings.scope == "games":
        return MOST_GAMES
    if run.settings.scope == "positions":
        return 0
    return MOST_GAMES_UNASKED if run.player.can_fork() else MOST_GAMES_WITHOUT_FORKS


def has_cheap_games(run: SideRun) -> bool:
    """Whether a function's games are worth playing when nothing has gone wrong."""
    return run.settings.scope == "games" or (run.settings.scope is None and run.player.can_fork())


def is_long(run: SideRun) -> bool:
    return run.merges_rolls or run.estimated_games > min(MOST_GAMES_TO_COUNT, most_games(run))


def estimate(run: SideRun, samples: list[Sample]) -> None:
    """Where a program's rolls make too many games, those that give one move will be merged."""

    def average(merged: bool) -> int:
        total = sum(_games_like(sample, merged) for sample in samples)
        return total * len(run.starts) // len(samples)

    if not run.subject.function and run.settings.scope != "games":
        most = MOST_UNMERGED_GAMES if run.player.can_fork() else MOST_GAMES_UNASKED
        run.merges_rolls = average(merged=False) > most
    run.estimated_games = average(run.merges_rolls)


def _games_like(sample: Sample, merged: bool) -> int:
    """Knuth's estimate of the size of a tree: the product of the choices along one path."""
    going_on, cut_short = 1, 0
    for board, turn in sample.turns:
        going_on *= 1 if board == sample.path.start else board.count(".") + 1
        ways = math.prod(turn.widths) * max(1, len(turn.answer.cells))
        kept = min(ways, _USUAL_REPLIES) if merged else ways
        cut_short += going_on * (ways - kept)
        going_on *= kept
    return going_on + cut_short
