"""Tests that a function's record describes it: by playing every game, or else a sample."""

import random
from collections.abc import Iterable, Iterator

from ttt._checks.exhaustive import Walk
from ttt._checks.game_log import GameLog
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_functions import AnswerChanged, GamesDiffer
from ttt._model.obstacles.of_games import TooManyGames
from ttt._model.strategy import Answer, unpack
from ttt._model.subject import LIVE_SEED, Turn
from ttt._verifying import by_games, game_limits
from ttt._verifying.confirming import confirm
from ttt._verifying.side_run import SideRun

_FEWEST_FRESH_GAMES, _MOST_FRESH_GAMES = 2, 9


def gather(run: SideRun, so_far: Evidence) -> Evidence:
    if not _has_a_record_to_test(run, so_far):
        return Evidence()
    if not run.function.may_remember:
        run.scope = "games"
    elif _are_games_affordable(run) and (tested := _play_every_game(run)) is not None:
        return tested
    return _test_for_a_proof(run) if so_far.may_prove(run.claims) else Evidence()


def _has_a_record_to_test(run: SideRun, so_far: Evidence) -> bool:
    is_whole = so_far.has_check("proved") or run.has_whole_record
    return is_whole and not run.record.first_unenumerated()


def _test_for_a_proof(run: SideRun) -> Evidence:
    """Without playing every game."""
    if not run.function.may_remember:
        return _ask_again(run)
    if run.settings.scope == "games":
        return Evidence(obstacles=(TooManyGames(),))
    return _ask_again(run).joined(_play_a_sample(run))


def _are_games_affordable(run: SideRun) -> bool:
    if not run.has_whole_record or not game_limits.has_cheap_games(run):
        return False
    most = game_limits.most_games(run)
    if sum(run.walk.lines) > most:
        return False
    run.estimated_games = _games_under_every_roll(run)
    return run.estimated_games <= most


def _games_under_every_roll(run: SideRun) -> int:
    def weighted_by_rolls(boards: Iterable[str]) -> Iterator[Answer]:
        for board in boards:
            yield run.record[board]._replace(chances=run.record[board].ways)

    walk = Walk(run.game, run.side, run.starts)
    return sum(walk.run(weighted_by_rolls, admits=run.admits, weighted=True).lines)


def _play_every_game(run: SideRun) -> Evidence | None:
    """None if there turn out to be too many."""
    run.announce("playing every game", "games")
    log = run.under_another_seed
    run.has_every_game_under_another_seed = by_games.walk_games(run, log, LIVE_SEED)
    if log.obstacles.keys() == {TooManyGames}:
        return None
    for obstacle in log.obstacles.values():
        run.log.add_obstacle(obstacle)
    if doubt := next(iter(log.obstacles.values()), None) or _difference(run, log):
        shortest = log.bad_lines()[:1]
        failures = confirm(run, shortest[0], LIVE_SEED).confirmed_failures if shortest else ()
        return Evidence(obstacles=(doubt,), confirmed_failures=failures)
    run.scope = "games"
    return Evidence(cross_checked=True)


def _difference(run: SideRun, log: GameLog) -> Obstacle | None:
    for board, played in log.record().entries():
        recorded = run.record.get(board)
        if recorded and not (played.plays_like(recorded) or _fail_alike(played, recorded, board)):
            return AnswerChanged(board, recorded, played, "in a game from a fresh start")
    return None if log.lines() == run.walk.lines else GamesDiffer()


def _fail_alike(played: Answer, recorded: Answer, board: str) -> bool:
    """The record keeps a move on a taken cell as that cell, and the games as a fault."""
    legal = tuple(cell for cell in recorded.cells if board[cell] == ".")
    return played.cells == legal != recorded.cells and played.fault is not None


def _ask_again(run: SideRun) -> Evidence:
    """Every position, in another process and in another order."""
    run.announce("asking again")
    positions = random.Random(0).sample(run.asked_here, len(run.asked_here))
    boards = (unpack(position, run.game.cells) for position in positions)
    answers = run.function.live.answers(run.side, boards, run.watch)
    for position, again in zip(positions, answers, strict=True):
        first = run.record.packed[position]
        if again.unenumerated:
            return Evidence(obstacles=(again.unenumerated,))
        if again is not first and not again.plays_like(first):
            board = unpack(position, run.game.cells)
            return Evidence(obstacles=(AnswerChanged(board, first, again, "in another process"),))
    return Evidence(cross_checked=True)


def _play_a_sample(run: SideRun) -> Evidence:
    """A game from each opening, if there are few, each from a fresh start."""
    run.announce("playing games from a fresh start")
    openings = len(run.starts) if run.side == "X" else run.game.cells
    games = max(_FEWEST_FRESH_GAMES, min(openings, _MOST_FRESH_GAMES))
    for number in range(games if run.starts else 0):
        with run.player.start(LIVE_SEED) as game:
            turns = run.sampler.play(number, game, run.under_another_seed).turns
        if changed := first_change(run, turns, "in a game from a fresh start"):
            return Evidence(obstacles=(changed,))
    met = run.under_another_seed.obstacles.values()
    return Evidence(obstacles=tuple(each for each in met if each != TooManyGames()))


def first_change(run: SideRun, turns: list[tuple[str, Turn]], where: str) -> AnswerChanged | None:
    """The first answer of a game that the record does not allow."""
    for board, turn in turns:
        if board in run.record and not turn.answer.is_within(run.record[board]):
            return AnswerChanged(board, run.record[board], turn.answer, where)
    return None
