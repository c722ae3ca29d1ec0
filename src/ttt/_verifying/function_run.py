"""A function's whole run: load it, judge each side, and gather the result."""

from collections.abc import Sequence

from ttt._loading.load import load
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import Result
from ttt._running.engine import LIVE_HASH_SEED, RECORD_HASH_SEED, Engine
from ttt._verifying.settings import Settings
from ttt._verifying.side import judge_side
from ttt._verifying.side_run import Workbench
from ttt._verifying.watch import OnFailure, Progress, Watch


def sides_to_judge(side: str, playable: str = "XO") -> str:
    if side != "both" and side not in playable:
        raise BadInput(f"That file holds a strategy for {playable} only. Leave out --side.")
    return playable if side == "both" else side


def load_first(candidates: Sequence[EngineArguments], game: Game | None) -> Engine:
    """A folder has several files to try. If none loads, the error is that of the first."""
    errors = []
    for arguments in candidates:
        try:
            return load(arguments, game, RECORD_HASH_SEED)
        except BadInput as error:
            errors.append(error)
    raise errors[0]


def verify_loaded(
    engine: Engine,
    settings: Settings,
    progress: Progress = lambda _: None,
    on_failure: OnFailure = lambda *_: None,
) -> Result:
    settings.check(engine.game)
    with (
        engine.pool(RECORD_HASH_SEED, settings.jobs, settings.max_memory) as recorded,
        engine.pool(LIVE_HASH_SEED, settings.jobs, settings.max_memory) as live,
    ):
        if engine.ours:  # both load at once; someone's own engine may not bear that
            live.runners[0].child.start()
        watch = Watch(progress, settings.max_memory, on_failure, pools=(recorded, live))
        bench = Workbench(engine, recorded, live, watch)
        sides = {
            side: judge_side(bench, side, settings)
            for side in sides_to_judge(settings.side, engine.sides)
        }
    return Result(
        engine.label,
        engine.game,
        sides,
        settings.start,
        settings.seed,
        settings.shard,
        engine.notes,
        output=recorded.runners[0].child.output,
    )
