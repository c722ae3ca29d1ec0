"""A bad line refutes an engine only if it is seen in real play: a fresh process, and no copy."""

from ttt._boards import boards_along
from ttt._model.claims import BEATABLE, Claim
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
    run: SideRun,
    claim: Claim,
    name: str,
    check: Check,
    bad_line: BadLine | None,
    seed: int = RECORD_SEED,
) -> Evidence:
    """The evidence of a check, once the engine has been asked to repeat its bad line."""
    if bad_line is None:
        return Evidence({name: check}).only_for(claim)
    confirmation = confirm(run, bad_line, seed)
    if not confirmation.confirmed_failures:
        detail = "found a bad line, but it does not count: the engine was not seen to repeat it"
        check = check._replace(status="inconclusive", detail=detail)
    return confirmation.joined(Evidence({name: check}).only_for(claim))


def confirm(run: SideRun, line: BadLine, seed: int = RECORD_SEED) -> Evidence:
    """Plays the line under the rolls and the hash seed that gave it."""
    line = line._replace(rolls=line.rolls or recorded_rolls(line, run.record))
    again = _play_for_real(run, line, seed)
    if not again.failure:
        run.unconfirmed.append(Counterexample(line.kind, line.start, line.moves, claim=line.claim))
        return Evidence(obstacles=(_why_not_repeated(run, line, again),))
    return evidence_of(run, again.failure, again.excuse, seed)


def evidence_of(
    run: SideRun, failure: Counterexample, excuse: Obstacle | None, seed: int
) -> Evidence:
    if excuse:
        run.unconfirmed.append(failure)
        return Evidence(obstacles=(FailureInDoubt(excuse, failure.kind),))
    if run.subject.function:
        failure = failure._replace(seed=seed)
    for claim in run.claims:
        if claim.name == failure.claim and claim.cells_to_take:
            others = claim.cells_to_take(boards_along(failure.start, failure.moves)[-2])
            cells = " or ".join(map(str, others))
            failure = failure._replace(detail=f"There the other engine takes {cells}.")
    run.ending.hear(failure)
    if any(claim.is_broken_by(failure) for claim in run.claims if claim != BEATABLE):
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
        return replay(game, run.game, line.start, line.moves, line.rolls, line.claim)


def _why_not_repeated(run: SideRun, line: BadLine, again: Replay) -> Obstacle:
    answers = map(run.record.get, boards_along(line.start, line.moves))
    if run.subject.function and any(answer and answer.ways for answer in answers):
        return RollsNotRepeated(line)
    board = boards_along(line.start, again.moves)[-1]
    first = line.moves[len(again.moves) :][:1]
    return PlayedDifferently(board, first, again.answer.cells if again.answer else ())


def confirm_shortest(run: SideRun) -> None:
    """Of the new bad lines in the log, those that are shorter than any failure so far."""
    for line in run.log.take_new_bad_lines():
        if _would_be_shortest(run, line) and run.lines_not_repeated < _MOST_ATTEMPTS:
            run.lines_not_repeated += not _keep(run, confirm(run, line))


def hunt(run: SideRun, games: int) -> None:
    """Real games with sampled rolls. A failure there needs no repeat."""
    run.announce("searching for a loss in real games", "games")
    allowance = Allowance(_SECONDS_FOR_A_HUNT)
    for seed in range(games):
        if has_a_shortest_loss(run) or allowance.is_used_up():
            return
        run.watch(1)
        log = run.new_log()
        with run.player.start(seed, real=True) as game:
            sample = run.sampler.play(seed, game, log)
        for line in log.bad_lines():
            if _would_be_shortest(run, line):
                seen = seen_in(line, sample.turns, game)
                is_cut = line.kind == "claim"  # the game went on after that move
                _keep(run, confirm(run, line, seed) if is_cut else evidence_of(run, *seen, seed))


def has_a_shortest_loss(run: SideRun) -> bool:
    fewest = fewest_moves_to_lose(run.game, run.side)
    is_short = any(len(failure.moves) <= fewest for failure in run.failures)
    return is_short and run.is_refuted


def _would_be_shortest(run: SideRun, line: BadLine) -> bool:
    """For any claim that it breaks."""

    def is_shortest_for(claim: Claim) -> bool:
        known = filter(claim.is_broken_by, run.failures)
        return all((len(line.moves), line.moves) < (len(each.moves), each.moves) for each in known)

    return any(claim.is_broken_by(line) and is_shortest_for(claim) for claim in run.claims)


def _keep(run: SideRun, found: Evidence) -> bool:
    """Tells whether it has a failure."""
    for obstacle in found.obstacles:
        run.log.add_obstacle(obstacle)
    run.failures[:0] = found.confirmed_failures
    return bool(found.confirmed_failures)
