"""Tests the games of a finished walk: in real play, and under rolls that the walk merged."""

from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_games import RollsMatterLater
from ttt._model.results import BadLine
from ttt._model.subject import LIVE_SEED
from ttt._processes.this_process import Allowance
from ttt._processes.threads import side_by_side
from ttt._verifying.by_games import hunt_hard
from ttt._verifying.confirming import confirm, why_it_differs
from ttt._verifying.side_run import SideRun

_REAL_GAMES = 8
_FEWEST_REAL_GAMES = 2
_SECONDS_FOR_REAL_GAMES = 5  # of processor time. Each of them searches its opening again
_REAL_LOSSES = 20
_GAMES_WITH_OTHER_ROLLS = 200


def gather(run: SideRun, so_far: Evidence) -> Evidence:
    run.announce("playing games again", "games")
    difference = _difference_in_real_play(run)
    if not difference and run.has_merged_rolls:
        difference = _difference_under_other_rolls(run)
    if not difference:
        return Evidence(cross_checked=True)
    run.log.add_obstacle(difference)
    hunt_hard(run)
    return Evidence()


def _difference_in_real_play(run: SideRun) -> Obstacle | None:
    """Each game has a process, and so a hash seed, of its own."""
    games = [run.log.games[line].as_bad_line("loss") for line in sorted(run.log.games)]
    losses = _spread(run.log.bad_lines(), _REAL_LOSSES) if run.player.imitates_input else []
    waiting = list(enumerate([*_spread(games, _REAL_GAMES), *losses], LIVE_SEED))
    allowance = Allowance(_SECONDS_FOR_REAL_GAMES)
    while waiting:
        now, waiting = waiting[:_FEWEST_REAL_GAMES], waiting[_FEWEST_REAL_GAMES:]
        run.watch(len(now))
        found = side_by_side(lambda each: why_it_differs(run, each[1], each[0]), now, run.jobs)
        if difference := next(filter(None, found), None):
            return difference
        if allowance.is_used_up():
            waiting = [(seed, line) for seed, line in waiting if line in losses]
    return None


def _spread(lines: list[BadLine], count: int) -> list[BadLine]:
    return lines[:: max(1, len(lines) // count)][:count]


def _difference_under_other_rolls(run: SideRun) -> Obstacle | None:
    log, known = run.new_log(), run.log.all_lines()
    run.play_samples(_GAMES_WITH_OTHER_ROLLS, log)
    for line in log.bad_lines()[:1]:
        run.failures += confirm(run, line).confirmed_failures
    if new := log.all_lines() - known:
        return RollsMatterLater(min(new)[1])
    return next(iter(log.obstacles.values()), None)
