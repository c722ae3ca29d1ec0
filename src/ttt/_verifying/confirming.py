"""A bad line refutes an engine only if it is seen in real play: a fresh process, and no copy."""

from ttt._boards import boards_along
from ttt._checks.game_log import GameLog
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_functions import RollsNotRepeated
from ttt._model.obstacles.of_games import FailureInDoubt, PlayedDifferently
from ttt._model.results import BadLine, Check, Counterexample
from ttt._model.subject import RECORD_SEED
from ttt._processes.this_process import Allowance
from ttt._verifying.commentary import with_blunder
from ttt._verifying.ending import fewest_moves_to_lose
from ttt._verifying.replaying import Replay, recorded_rolls, replay, seen_in
from ttt._verifying.side_run import SideRun

_MOST_ATTEMPTS = 6  # at repeating bad lines that then do not come
_SECONDS_FOR_A_HUNT = 20  # of processor time


def confirmed_check(
    run: SideRun, name: str, check: Check, bad_line: BadLine | None, seed: int = RECORD_SEED
) -> Evidence:
    """The evidence of a check, once the engine has been asked to repeat its bad line."""
    if bad_line is None:
        return Evidence({name: check})
    confirmation = confirm(run, bad_line, seed)
    if not confirmation.confirmed_failures:
        detail = "found a bad line, but it does not count: the engine was not seen to repeat it"
        check = check._replace(status="inconclusive", detail=detail)
    return confirmation.joined(Evidence({name: check}))


def confirm(run: SideRun, line: BadLine, seed: int = RECORD_SEED) -> Evidence:
    """Plays the line under the rolls and the hash seed that gave it."""
    line = line._replace(rolls=line.rolls or recorded_rolls(line, run.record))
    again = _play_for_real(run, line, seed)
    if not again.failure:
        return Evidence(obstacles=(_why_not_repeated(run, line, again),))
    return evidence_of(run, again.failure, again.excuse, seed)


def evidence_of(
    run: SideRun, failure: Counterexample, excuse: Obstacle | None, seed: int
) -> Evidence:
    if excuse:
        return Evidence(obstacles=(FailureInDoubt(excuse, failure.kind),))
    if run.subject.function:
        failure = failure._replace(seed=seed)
    run.ending.hear(failure)
    run.watch.on_failure(run.side, with_blunder(failure, run.game))
    return Evidence(confirmed_failures=(failure,))


def why_it_differs(run: SideRun, line: BadLine, seed: int) -> Obstacle | None:
    """None if the engine plays all of the line again."""
    again = _play_for_real(run, line, seed)
    fails_as_before = line.kind == "loss" or again.failure
    if again.moves == line.moves and fails_as_before and not again.obstacle:
        return None
    return _why_not_repeated(run, line, again)


def _play_for_real(run: SideRun, line: BadLine, seed: int) -> Replay:
    with run.player.start(seed, real=True) as game:
        return replay(game, run.game, line.start, line.moves, line.rolls)


def _why_not_repeated(run: SideRun, line: BadLine, again: Replay) -> Obstacle:
    answers = map(run.record.get, boards_along(line.start, line.moves))
    if run.subject.function and any(answer and answer.ways for answer in answers):
        return RollsNotRepeated(line)
    board = boards_along(line.start, again.moves)[-1]
    first = line.moves[len(again.moves) :][:1]
    return PlayedDifferently(board, first, again.answer.cells if again.answer else ())


def confirm_shortest(run: SideRun) -> None:
    """Of the bad lines in the log, if it is shorter than any failure so far."""
    for line in run.log.bad_lines():
        if not _would_be_shortest(run, line) or len(run.not_repeated) >= _MOST_ATTEMPTS:
            return
        if line not in run.not_repeated and not _keep(run, confirm(run, line)):
            run.not_repeated.add(line)


def hunt(run: SideRun, games: int) -> None:
    """Real games with sampled rolls. A failure there needs no repeat."""
    run.announce("searching for a loss in real games", "games")
    allowance = Allowance(_SECONDS_FOR_A_HUNT)
    for seed in range(games):
        if has_a_shortest_loss(run) or allowance.is_used_up():
            return
        run.watch(1)
        log = GameLog(run.game, run.side)
        with run.player.start(seed, real=True) as game:
            sample = run.sampler.play(seed, game, log)
        for line in log.bad_lines():
            if _would_be_shortest(run, line):
                _keep(run, evidence_of(run, *seen_in(line, sample.turns, game), seed))


def has_a_shortest_loss(run: SideRun) -> bool:
    fewest = fewest_moves_to_lose(run.game, run.side)
    return any(len(failure.moves) <= fewest for failure in run.failures)


def _would_be_shortest(run: SideRun, line: BadLine) -> bool:
    length = len(line.moves), line.moves
    return all(length < (len(failure.moves), failure.moves) for failure in run.failures)


def _keep(run: SideRun, found: Evidence) -> bool:
    """Tells whether it has a failure."""
    for obstacle in found.obstacles:
        run.log.add_obstacle(obstacle)
    run.failures[:0] = found.confirmed_failures
    return bool(found.confirmed_failures)
