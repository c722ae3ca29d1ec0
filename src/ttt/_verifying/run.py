"""One engine's whole run: load it, judge each side, and gather the result."""

from ttt._loading.load import load
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._model.evidence import Evidence
from ttt._model.game import Game
from ttt._model.obstacle_kinds import CutShort
from ttt._model.results import CHECKS, Check, EngineLabel, Result
from ttt._running.engine import Engine
from ttt._verifying.conclusion import conclude
from ttt._verifying.settings import Settings
from ttt._verifying.side import judge_side
from ttt._verifying.side_run import Workbench
from ttt._verifying.watch import OnFailure, Progress, Watch


def sides_to_judge(side: str, playable: str = "XO") -> str:
    if side != "both" and side not in playable:
        raise BadInput(f"That file holds a strategy for {playable} only. Leave out --side.")
    return playable if side == "both" else side


def verify(
    arguments: EngineArguments,
    game: Game | None,
    settings: Settings,
    progress: Progress = lambda _: None,
    on_failure: OnFailure = lambda *_: None,
) -> Result:
    settings.check(game or Game())
    progress("loading")
    try:
        engine = load(arguments, game, settings.seed)
    except GaveUp as error:
        return _never_answered(str(arguments.engine), game or Game(), settings, error)
    return verify_loaded(engine, settings, progress, on_failure)


def _never_answered(name: str, game: Game, settings: Settings, error: GaveUp) -> Result:
    evidence = Evidence(
        dict.fromkeys(CHECKS, Check("skipped", "the engine gave no answer")),
        obstacles=(CutShort(str(error), error.board),),
    )
    sides = {side: conclude(evidence, game, side, 0) for side in sides_to_judge(settings.side)}
    return Result(EngineLabel(name), game, sides, settings.start, settings.seed, settings.shard)


def verify_loaded(
    engine: Engine,
    settings: Settings,
    progress: Progress = lambda _: None,
    on_failure: OnFailure = lambda *_: None,
) -> Result:
    settings.check(engine.game)
    with (
        engine.pool(settings.seed, settings.jobs) as recorded,
        engine.pool(settings.live_seed, settings.jobs) as live,
    ):
        if engine.ours:  # both load at once; someone's own engine may not bear that
            live.runners[0].child.start()
        bench = Workbench(engine, recorded, live, Watch(progress, settings.max_memory, on_failure))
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
