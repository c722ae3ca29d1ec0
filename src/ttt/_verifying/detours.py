"""The two cases in which a path through a program's menus is played, but not verified."""

from collections.abc import Sequence

from ttt._checks.game_log import GameLog
from ttt._model.errors import GaveUp
from ttt._model.results import Side
from ttt._verifying.side_run import SideRun

GAMES_TO_AGREE = 30
REFUTED_ALREADY = "it is a detour, and the run is refuted already"
CHANGED_NOTHING = (
    f"it changed nothing on the screen, and {GAMES_TO_AGREE} games then agreed "
    "with the setting that was verified"
)


def why_left_out(run: SideRun, judged: Sequence[tuple[SideRun, Side]]) -> str:
    """Empty if it must be verified. Call it once its first games are played."""
    if not run.player.is_a_detour:
        return ""
    alike = [
        other
        for other, _ in judged
        if other.side == run.side and other.first_games == run.first_games
    ]
    may_be_refuted = not run.settings.rules and not run.subject.best_level_decides
    is_dull = bool(alike) or run.ending.is_due
    if is_dull and may_be_refuted and any(_is_refuted(side) for _, side in judged):
        return REFUTED_ALREADY
    for other in alike:
        if other.player.menu == run.player.same_screen_as and _agrees_with(other, run):
            return CHANGED_NOTHING
    return ""


def _is_refuted(side: Side) -> bool:
    """On every claim, so that no proof of one would rest on a detour that was left out."""
    return all(each.verdict == "refuted" and each.counterexample for each in side.claims.values())


def _agrees_with(verified: SideRun, run: SideRun) -> bool:
    log = GameLog(run.game, run.side)
    try:
        run.play_samples(GAMES_TO_AGREE, log)
    except GaveUp:
        return False
    return not log.obstacles and not log.faults and log.games.keys() <= verified.all_games()
