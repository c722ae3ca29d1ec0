"""The shards of a pytest run, worked out alike by the controller and by every worker."""

from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

import pytest

from ttt._model.arguments import TIMEOUT, Calling, EngineArguments, parse_options
from ttt._model.claims import clean
from ttt._model.errors import BadInput
from ttt._model.game import Game, parse_game
from ttt._model.results import Shard
from ttt._model.settings import Settings
from ttt._processes.memory import memory_limit
from ttt._run import require_one_call
from ttt._subjects.choosing import candidates_for
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.loading.load import load_first


class Plan(NamedTuple):
    engine: Engine
    settings: Settings
    folder: Path  # from which relative paths are read

    @property
    def sides(self) -> str:
        return self.engine.sides if self.settings.side == "both" else self.settings.side

    @property
    def shards(self) -> dict[str, tuple[str, Shard]]:
        """By id, in sorted order, which xdist needs to be the same on every worker."""
        cells = self.engine.game.cells
        digits = len(str(cells - 1))
        return {
            f"as-{side}-opponent-opens-{cell:0{digits}}": (side, Shard(cell + 1, cells))
            for side in sorted(self.sides)
            for cell in range(cells)
        }


def plan_for(config: pytest.Config, folder: Path) -> Plan:
    flags = config.option
    side = "both" if flags.ttt_side.lower() == "both" else flags.ttt_side.upper()
    settings = Settings(side, checks=("exhaustive",), jobs=1, claims=clean(flags.ttt_claim))
    settings = settings._replace(max_memory=flags.ttt_max_memory or settings.max_memory)
    game = None if flags.ttt_game is None else parse_game(flags.ttt_game)
    settings.check(game or Game())
    arguments = EngineArguments(
        engine=flags.ttt_engine,
        cmd=flags.ttt_cmd,
        options=parse_options(flags.ttt_option),
        calling=_calling(flags.ttt_call),
        timeout=TIMEOUT if flags.ttt_timeout is None else flags.ttt_timeout,
    )
    with chdir(folder), memory_limit(settings.max_memory):
        found = candidates_for(arguments, game, settings._replace(shard=Shard(1, 1)))
        engine = load_first(found.functions, game)
    require_one_call(engine)
    settings.check(engine.game)
    if settings.side not in ("both", *engine.sides):
        raise BadInput(f"That file holds a strategy for {engine.sides} only. Leave out --ttt-side.")
    return Plan(engine, settings, folder)


def _calling(pairs: list[str]) -> Calling:
    given_once = {}
    assignments = []  # `set` may be given many times
    for pair in pairs:
        name, _, value = pair.lstrip("-").partition("=")
        if name not in Calling._fields:
            raise BadInput(f"--ttt-call has no {name!r}. Use: {', '.join(Calling._fields)}.")
        if name == "set":
            assignments.append(value)
        else:
            given_once[name] = value
    return Calling(**given_once, set=tuple(assignments))
