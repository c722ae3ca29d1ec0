"""A bad line refutes an engine only if the engine plays it again, in a fresh process."""

from functools import partial

from ttt._boards import boards_along
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_functions import AnswerChanged, FailureInDoubt, RollsNotRepeated
from ttt._model.results import BadLine, Check
from ttt._running.engine import LIVE_HASH_SEED, RECORD_HASH_SEED
from ttt._verifying.replaying import Replay, recorded_rolls, replay
from ttt._verifying.side_run import SideRun


def confirmed_check(
    run: SideRun,
    name: str,
    check: Check,
    bad_line: BadLine | None,
    so_far: Evidence,
    found_live: bool = False,
) -> Evidence:
    """The evidence of a check, once the engine has been asked to repeat its bad line."""
    if bad_line is None:
        return Evidence({name: check})
    confirmation = confirm(run, bad_line, so_far, found_live)
    if not confirmation.repeated_failures:
        detail = "found a bad line, but it does not count: the engine was not seen to repeat it"
        check = check._replace(status="inconclusive", detail=detail)
    return confirmation.joined(Evidence({name: check}))


def confirm(run: SideRun, line: BadLine, so_far: Evidence, found_live: bool = False) -> Evidence:
    """Play the line under the rolls and the hash seed that gave it."""
    run.announce("replaying a bad line")
    engine = run.bench.engine
    rolls = line.rolls or recorded_rolls(line, run.record)
    seed = LIVE_HASH_SEED if found_live else RECORD_HASH_SEED
    with engine.pool(seed) as fresh:
        play = partial(fresh.play, run.side)
        again = replay(play, engine.game, run.side, line.start, line.moves, rolls)
    if again.interference:
        return Evidence(obstacles=(FailureInDoubt(again.interference, line.kind),))
    if again.failure:
        failure = again.failure._replace(seed=seed)
        run.bench.watch.on_failure(run.side, failure)
        return Evidence(repeated_failures=(failure,))
    if so_far.obstacles:  # they already explain why a line may not repeat
        return Evidence()
    return Evidence(obstacles=(_why_not_repeated(run, line, again),))


def _why_not_repeated(run: SideRun, line: BadLine, again: Replay) -> Obstacle:
    board = boards_along(line.start, again.moves)[-1]
    recorded = run.record.get(board)
    if recorded and again.answer and not recorded.rolls:
        return AnswerChanged(board, recorded, again.answer, "in a fresh process")
    return RollsNotRepeated(line)
