"""The evidence of the walk over games. Where that cannot be finished, a hunt may find a loss."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from ttt._boards import boards_along
from ttt._checks.every_game import GameWalk, Plan
from ttt._checks.game_log import GameLog
from ttt._model.choices import Path
from ttt._model.claims import Flawed
from ttt._model.errors import Disagreement
from ttt._model.evidence import Evidence
from ttt._model.obstacles.of_games import HashOrder, NotWalked, TooManyGames
from ttt._model.results import BadLine, Check
from ttt._model.subject import RECORD_SEED
from ttt._model.text import duration
from ttt._verifying.confirming import confirm_shortest, has_a_shortest_loss, hunt
from ttt._verifying.first_games import play_sampled_games
from ttt._verifying.game_limits import has_cheap_games, is_long, most_games
from ttt._verifying.side_run import SideRun

_TURNS_FOR_EACH_GAME = 5
_SHORT_HUNT, _LONG_HUNT = 40, 200  # games
_GAMES_TO_JUDGE_BY = 20  # the first ones may wait for a slow opening
_SHARE_TO_JUDGE_BY = 0.05  # of a walk. Before that, the first games tell more about its length


def gather(run: SideRun, so_far: Evidence) -> Evidence:
    if run.estimated_games > most_games(run):
        run.log.add_obstacle(TooManyGames())
    if _is_worth_walking(run) and _walk(run) and not run.is_only_sampled:
        return _evidence_of_every_game(run)
    if run.ending.is_due and not run.failures:
        run.log.add_obstacle(NotWalked())
    else:
        hunt_hard(run)
    detail = "not every line was played"
    if run.is_settled and run.failures and not is_long(run) and not run.is_only_sampled:
        detail = "no shorter loss exists; --count plays every line"
    return _for_each_claim(run, run.failures, Check("inconclusive", detail))


def _for_each_claim(run: SideRun, flawed: Sequence[Flawed], check: Check) -> Evidence:
    """The check, but refuted for each claim that one of the lines breaks."""
    refuted = check._replace(status="refuted")
    checks = {
        (claim.name, "exhaustive"): refuted if any(map(claim.is_broken_by, flawed)) else check
        for claim in run.claims
    }
    return Evidence(claim_checks=checks)


def hunt_hard(run: SideRun) -> None:
    """For when there can be no proof. In real games, even a loss that cannot be repeated counts."""
    if not run.is_refuted and not run.subject.function:
        play_sampled_games(run, _LONG_HUNT, stops_at_any_failure=True)
    if not run.is_refuted:
        hunt(run, _SHORT_HUNT if run.subject.function else _LONG_HUNT)


def _is_worth_walking(run: SideRun) -> bool:
    if run.is_only_sampled:  # there can be no proof and no counts, but a loss may turn up
        return not run.is_refuted and not is_long(run)
    if not run.is_refuted:
        return True
    if is_long(run) or (run.is_settled and has_a_shortest_loss(run)):
        return False
    return not run.subject.function or has_cheap_games(run)  # for counts, or a shorter loss


def _walk(run: SideRun) -> bool:
    def has_learned_all_it_can() -> bool:
        confirm_shortest(run)
        return run.is_refuted and (run.is_only_sampled or run.merges_rolls)

    run.announce("playing every game", "games")
    is_finished = walk_games(run, run.log, RECORD_SEED, has_learned_all_it_can)
    confirm_shortest(run)
    return is_finished


def walk_games(
    run: SideRun, log: GameLog, seed: int, should_stop: Callable[[], bool] = lambda: False
) -> bool:
    """Tells whether every game was played."""

    def is_wanted(path: Path) -> bool:
        return run.ending.is_wanted(path, run.side, run.failures[0] if run.failures else None)

    plan = Plan(_TURNS_FOR_EACH_GAME * most_games(run), run.admits, run.merges_rolls, is_wanted)
    walk = GameWalk(partial(run.player.start, seed), log, plan)
    outlook = partial(_outlook, run, walk, time.monotonic())
    games_told = 0

    def watch() -> None:
        nonlocal games_told
        games = walk.games
        run.watch(games - games_told, outlook)
        games_told = games
        if should_stop():
            walk.stop()

    is_finished = walk.run(run.starts, run.jobs, watch)
    run.has_merged_rolls |= walk.has_merged
    return is_finished


def _outlook(run: SideRun, walk: GameWalk, began: float) -> str:
    """How far a walk is, and how long it and those of the players after it may still take."""
    games = run.estimated_games
    if walk.share_done > _SHARE_TO_JUDGE_BY and not (walk.has_merged and games > walk.games):
        games = round(walk.games / walk.share_done)
    if games <= walk.games or walk.games < _GAMES_TO_JUDGE_BY:
        return ""
    to_come = 0 if run.is_settled else run.games_of_later_players
    seconds = (games - walk.games + to_come) * (time.monotonic() - began) / walk.games
    return f" of about {games:,}, about {duration(seconds)} left"


def _evidence_of_every_game(run: SideRun) -> Evidence:
    log, lines = run.log, run.log.lines()
    odd = run.under_another_seed.all_lines() - log.all_lines()
    if run.has_every_game_under_another_seed:
        odd |= log.all_lines() - run.under_another_seed.all_lines()
    if odd:
        log.add_obstacle(HashOrder(min(odd)[1]))
    record = log.record()
    detail = f"{sum(lines):,} lines, {len(record):,} positions"
    games = "\n".join(" ".join(map(str, moves)) for _, moves in sorted(log.games))
    if run.evidence_of_games().obstacles:
        return _for_each_claim(run, log.bad_lines(), Check("inconclusive", detail, log=games))
    run.take_record_from_games(record)
    if bool(run.walk.bad_line) != (lines.loss + lines.fault > 0):
        raise Disagreement(f"The games had {lines}, but their record has {run.walk.bad_line}.")
    in_record = list(filter(None, map(run.walk.bad_line_for, run.claims)))
    _confirm_cells_it_lacks(run, in_record)
    return _for_each_claim(run, in_record, Check("proved", detail, log=games))


def _confirm_cells_it_lacks(run: SideRun, in_record: list[BadLine]) -> None:
    """That it never takes some cell shows only in the whole record, and in no one game."""
    for line in in_record:
        board = boards_along(line.start, line.moves[:-1])[-1]
        if line.kind == "claim" and (path := run.log.line_to(board, line.moves[-1])):
            run.log.add_bad_line(path.as_bad_line("claim")._replace(claim=line.claim))
    confirm_shortest(run)
