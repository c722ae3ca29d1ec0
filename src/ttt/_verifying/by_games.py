"""The evidence of random games against the live engine."""

from functools import partial

from ttt._checks.games import VERSION, Mismatch, play_games
from ttt._model.errors import Disagreement
from ttt._model.evidence import Evidence
from ttt._model.obstacles.of_functions import AnswerChanged
from ttt._model.results import Check
from ttt._model.strategy import Answer
from ttt._verifying.confirming import held_to_engine
from ttt._verifying.side_run import SideRun


def gather(run: SideRun, so_far: Evidence) -> Evidence:
    run.announce("playing random games")
    walk, scope = run.walk, run.scope
    play = partial(_play, run)
    played, finding = play_games(
        walk.game, run.side, play, walk.strategy, scope.starts, run.settings.seed, scope.admits
    )
    log = "\n".join(" ".join(map(str, moves)) for moves in played)
    check = Check("unrefuted", f"{len(played)} random games", log=log, solver=VERSION)
    if finding is None:
        return Evidence({"games": check})
    if isinstance(finding, Mismatch):
        check = check._replace(status="inconclusive", detail="an answer changed")
        return Evidence({"games": check}, obstacles=(AnswerChanged(*finding, "in a live game"),))
    if walk.finished and not walk.bad_line and not so_far.obstacles:
        raise Disagreement(f"A game ended in {finding}, which the walk missed. Please report it.")
    moves = " ".join(map(str, finding.moves)) or "no moves"
    check = check._replace(status="refuted", detail=f"{finding.kind} after {moves}")
    return held_to_engine(run, "games", check, finding, so_far, found_live=True)


def _play(run: SideRun, board: str, rolls: str) -> Answer:
    """A slow answer is taken once from the live process; the rest are asked every time."""
    answer = run.slow_answers.get(board) or run.bench.live.play(run.side, board, rolls)
    if answer.slow and not answer.rolls:
        run.slow_answers[board] = answer
    return answer
