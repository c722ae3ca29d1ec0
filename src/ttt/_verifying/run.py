"""One engine's whole run: load it, judge each side, and gather the result."""

from ttt._errors import BadInput, GaveUp
from ttt._game import Game
from ttt._loading.load import Engine, load
from ttt._loading.spec import Spec
from ttt._results import CHECKS, Check, Result, Side, Subject
from ttt._verifying.settings import Settings
from ttt._verifying.side import SideRun
from ttt._verifying.watch import Progress, Watch


def sides_to_judge(side: str, playable: str = "XO") -> str:
    if side != "both" and side not in playable:
        raise BadInput(f"That file holds a strategy for {playable} only. Leave out --side.")
    return playable if side == "both" else side


def verify(
    spec: Spec, game: Game | None, settings: Settings, progress: Progress = lambda _: None
) -> Result:
    settings.check(game or Game())
    progress("loading")
    try:
        loaded = load(spec, game, settings.seed)
    except GaveUp as error:
        checks = dict.fromkeys(CHECKS, Check("skipped", "the engine gave no answer"))
        stuck = Side("inconclusive", 0, None, checks, reason=str(error))
        sides = dict.fromkeys(sides_to_judge(settings.side), stuck)
        subject = Subject(str(spec.engine))
        return Result(subject, game or Game(), sides, settings.start, settings.seed, settings.shard)
    return verify_loaded(loaded, settings, progress)


def verify_loaded(
    loaded: Engine, settings: Settings, progress: Progress = lambda _: None
) -> Result:
    settings.check(loaded.game)
    seed, watch = settings.seed, Watch(progress, settings.max_memory)
    with loaded.pool(seed, settings.jobs) as recorded, loaded.pool(seed + 1, settings.jobs) as live:
        if loaded.ours:  # both load at once; someone's own engine may not bear that
            live.runners[0].child.start()
        sides = {
            side: SideRun(loaded, side, settings, (recorded, live), watch).judge()
            for side in sides_to_judge(settings.side, loaded.sides)
        }
    output = recorded.runners[0].child.output
    return Result(
        loaded.subject,
        loaded.game,
        sides,
        settings.start,
        seed,
        settings.shard,
        loaded.notes,
        output,
    )
