"""The evidence of random games against the live engine."""

from ttt._checks.games import Games, Mismatch, Play, play_games
from ttt._checks.hunting import VERSION
from ttt._checks.opponent import Punisher
from ttt._model.errors import Disagreement
from ttt._model.evidence import Evidence
from ttt._model.obstacles.of_functions import AnswerChanged
from ttt._model.results import Check
from ttt._model.strategy import Answer
from ttt._model.text import counted
from ttt._verifying.check_text import bad_line_text, line_text
from ttt._verifying.confirming import confirmed_check
from ttt._verifying.side_run import SideRun


def gather(run: SideRun, so_far: Evidence) -> Evidence:
    if not run.scope.starts:
        return Evidence({"games": Check("skipped", "this shard has no position to start from")})
    run.announce("playing random games")
    games = play_games(
        run.record.game,
        run.side,
        _live_player(run),
        run.record,
        run.scope.starts,
        run.settings.seed,
        run.scope.admits,
        count=run.settings.games,
        opponent=Punisher(run.record.game),
    )
    check, finding = check_of(games), games.finding
    if isinstance(finding, Mismatch):
        return Evidence({"games": check}, obstacles=(AnswerChanged(*finding, "in a live game"),))
    if finding and so_far.has_check("proved") and not so_far.obstacles:
        raise Disagreement(
            f"A game ended in {bad_line_text(finding)}, which a complete check missed. "
            "This is a fault in ttt; please report it."
        )
    return confirmed_check(run, "games", check, finding, so_far, found_live=True)


def check_of(games: Games) -> Check:
    """What the games say, before the engine is asked to repeat a bad line."""
    log = "\n".join(line_text(game.start, game.moves) for game in games.played)
    if games.finding is None:
        detail = counted(len(games.played), "distinct game")
        return Check("unrefuted", detail, log=log, solver=VERSION)
    if isinstance(games.finding, Mismatch):
        return Check("inconclusive", "an answer changed", log=log, solver=VERSION)
    return Check("refuted", bad_line_text(games.finding), log=log, solver=VERSION)


def _live_player(run: SideRun) -> Play:
    """A slow answer is taken once from the live process. The rest are asked every time."""
    slow_with_rolls: dict[tuple[str, str], Answer] = {}

    def play(board: str, rolls: str) -> Answer:
        known = run.slow_answers.get(board) or slow_with_rolls.get((board, rolls))
        answer = known or run.bench.live.play(run.side, board, rolls)
        if answer.slow and answer.rolls:
            slow_with_rolls[board, rolls] = answer
        elif answer.slow:
            run.slow_answers[board] = answer
        return answer

    return play
