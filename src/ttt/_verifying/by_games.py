"""The evidence of the walk over games. Where that cannot be finished, a hunt may find a loss."""

import math
from collections.abc import Callable
from functools import partial

from ttt._checks.every_game import GameWalk
from ttt._checks.game_log import GameLog
from ttt._checks.sampled_games import Sample
from ttt._model.errors import Disagreement
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import Unenumerated
from ttt._model.obstacles.of_games import HashOrder, TooManyGames
from ttt._model.results import Check, Status
from ttt._model.subject import LIVE_SEED, RECORD_SEED
from ttt._processes.this_process import cores
from ttt._verifying.confirming import confirm_shortest, hunt, why_it_differs
from ttt._verifying.side_run import SideRun

# Limits are counts and never seconds, so that a busy machine gives the same verdict.
MOST_GAMES = 300_000
MOST_GAMES_UNASKED = 12_000  # of a function, which has a record to fall back on
MOST_GAMES_WITHOUT_FORKS = 1_000  # of a function, each of which takes a new process
MOST_GAMES_TO_COUNT = 8_000  # once a proof is out of the question
_TURNS_FOR_EACH_GAME = 5
_MOST_JOBS_UNASKED = 8  # each may be a Java machine or node, with some 50 MB
_FIRST_GAMES = 9
_GAMES_PLAYED_AGAIN = 8
_SHORT_HUNT, _LONG_HUNT = 40, 200  # games


def most_games(run: SideRun) -> int:
    if not run.subject.function or run.settings.scope == "games":
        return MOST_GAMES
    if run.settings.scope == "positions":
        return 0
    return MOST_GAMES_UNASKED if run.player.can_fork() else MOST_GAMES_WITHOUT_FORKS


def has_cheap_games(run: SideRun) -> bool:
    """Whether a function's games are worth playing when nothing has gone wrong."""
    return run.settings.scope == "games" or (run.settings.scope is None and run.player.can_fork())


def play_first_games(run: SideRun, so_far: Evidence) -> Evidence:
    """A few fixed games, which tell one level from another, and how many games there may be."""
    run.announce("playing first games")
    sampler, samples = run.new_sampler(), []
    for _ in range(_FIRST_GAMES):
        with run.player.start(RECORD_SEED) as game:
            samples.append(sampler.play(game, run.log, first_rolls=True))
    games = [(sample.path.moves, _widths_in(sample)) for sample in samples]
    run.first_games = frozenset([*games, *run.log.obstacles])
    run.estimated_games = sum(map(_games_like, samples)) * len(run.starts) // len(samples)
    return Evidence()


def _widths_in(sample: Sample) -> tuple[int, ...]:
    return tuple(width for _, turn in sample.turns for width in turn.widths)


def _games_like(sample: Sample) -> int:
    """Knuth's estimate of the size of a tree: the product of the choices along one path."""
    boards = [board for board, _ in sample.turns if board != sample.path.start]
    cells = [max(1, len(turn.answer.cells)) for _, turn in sample.turns]
    return math.prod([*(board.count(".") + 1 for board in boards), *cells, *_widths_in(sample)])


def gather(run: SideRun, so_far: Evidence) -> Evidence:
    confirm_shortest(run)
    run.announce("walking")
    if run.estimated_games > most_games(run):
        run.log.add_obstacle(TooManyGames())
    if _is_only_sampled(run) or _is_long(run):
        hunt(run, _SHORT_HUNT)
    if _is_worth_walking(run) and _walk(run) and not _is_only_sampled(run):
        return Evidence({"exhaustive": _check_of_every_game(run)})
    _hunt_hard(run)
    status: Status = "refuted" if run.failures else "inconclusive"
    return Evidence({"exhaustive": Check(status, "not every line was played")})


def _hunt_hard(run: SideRun) -> None:
    if not run.failures:
        hunt(run, _SHORT_HUNT if run.subject.function else _LONG_HUNT)


def _is_only_sampled(run: SideRun) -> bool:
    return run.evidence_of_games().has_obstacle(Unenumerated)


def _is_long(run: SideRun) -> bool:
    return run.estimated_games > min(MOST_GAMES_TO_COUNT, most_games(run))


def _is_worth_walking(run: SideRun) -> bool:
    if _is_only_sampled(run):  # there can be no proof and no counts, but a loss may turn up
        return not run.failures and not _is_long(run)
    if run.failures:  # there can be no proof, but there can be counts
        return not _is_long(run) and (not run.subject.function or has_cheap_games(run))
    return True


def _walk(run: SideRun) -> bool:
    def has_learned_all_it_can() -> bool:
        confirm_shortest(run)
        return bool(run.failures) and _is_only_sampled(run)

    is_finished = walk_games(run, run.log, RECORD_SEED, has_learned_all_it_can)
    confirm_shortest(run)
    return is_finished


def walk_games(
    run: SideRun, log: GameLog, seed: int, should_stop: Callable[[], bool] = lambda: False
) -> bool:
    """Tells whether every game was played."""
    most_turns = _TURNS_FOR_EACH_GAME * most_games(run)
    walk = GameWalk(partial(run.player.start, seed), log, most_turns, run.admits)
    turns_told = 0

    def watch() -> None:
        nonlocal turns_told
        turns = walk.turns
        run.watch(turns - turns_told)
        turns_told = turns
        if should_stop():
            walk.stop()

    jobs = run.settings.jobs or min(cores(), _MOST_JOBS_UNASKED)
    return walk.run(run.starts, min(jobs, run.player.most_jobs), watch)


def _check_of_every_game(run: SideRun) -> Check:
    log = run.log
    if odd := run.under_another_seed.all_lines() - log.all_lines():
        log.add_obstacle(HashOrder(min(odd)[1]))
    lines = log.lines()
    detail = f"{sum(lines):,} lines, {len(log.record()):,} positions"
    games = "\n".join(" ".join(map(str, moves)) for _, moves in sorted(log.games))
    has_bad_line = lines.loss + lines.fault > 0
    if run.evidence_of_games().obstacles:
        return Check("refuted" if has_bad_line else "inconclusive", detail, log=games)
    run.take_record_from_games()
    if bool(run.walk.bad_line) != has_bad_line:
        raise Disagreement(
            f"The games had {lines}, but their record has {run.walk.bad_line}. "
            "This is a fault in ttt; please report it."
        )
    return Check("refuted" if has_bad_line else "proved", detail, log=games)


def play_some_again(run: SideRun, so_far: Evidence) -> Evidence:
    """In real play, and each under another hash seed."""
    run.announce("playing games again")
    games = [run.log.games[line].as_bad_line("loss") for line in sorted(run.log.games)]
    chosen = games[:: max(1, len(games) // _GAMES_PLAYED_AGAIN)]
    if run.player.imitates_input:
        chosen += run.log.bad_lines()
    for seed, line in enumerate(chosen, LIVE_SEED):
        run.watch()
        if difference := why_it_differs(run, line, seed):
            run.log.add_obstacle(difference)
            _hunt_hard(run)
            return Evidence()
    return Evidence(cross_checked=True)
