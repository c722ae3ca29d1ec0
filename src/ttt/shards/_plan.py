"""The shards of a pytest run, worked out alike by the controller and by every worker."""

from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

import pytest

from ttt._loading.load import load
from ttt._model.arguments import Calling, EngineArguments, parse_options
from ttt._model.errors import BadInput
from ttt._model.game import Game, parse_game
from ttt._model.results import Shard
from ttt._running.engine import Engine
from ttt._verifying.run import sides_to_judge
from ttt._verifying.settings import Settings


class Plan(NamedTuple):
    engine: Engine
    settings: Settings

    @property
    def sides(self) -> str:
        return sides_to_judge(self.settings.side, self.engine.sides)

    @property
    def shards(self) -> dict[str, tuple[str, Shard]]:
        """By id, in sorted order, which xdist needs to be the same on every worker."""
        cells = self.engine.game.cells
        return {
            f"as-{side}-opponent-opens-{cell:0{len(str(cells - 1))}}": (
                side,
                Shard(cell + 1, cells),
            )
            for side in sorted(self.sides)
            for cell in range(cells)
        }


def _calling(pairs: list[str]) -> Calling:
    flags = [pair.lstrip("-").partition("=")[::2] for pair in pairs]
    if unknown := {name for name, _ in flags} - set(Calling._fields):
        raise BadInput(f"--ttt-call has no {min(unknown)!r}. Use: {', '.join(Calling._fields)}.")
    single = {name: value for name, value in flags if name != "set"}
    return Calling(**single, set=tuple(value for name, value in flags if name == "set"))


def plan_for(config: pytest.Config, folder: Path) -> Plan:
    """Relative paths are read from `folder`."""
    option = config.option
    arguments = EngineArguments(
        option.ttt_engine,
        option.ttt_cmd,
        parse_options(option.ttt_option),
        _calling(option.ttt_call),
    )
    arguments = (
        arguments if option.ttt_timeout is None else arguments._replace(timeout=option.ttt_timeout)
    )
    side = option.ttt_side.lower() if option.ttt_side[1:] else option.ttt_side.upper()
    settings = Settings(side, checks=("exhaustive",))
    settings = settings._replace(max_memory=option.ttt_max_memory or settings.max_memory)
    game = None if option.ttt_game is None else parse_game(option.ttt_game)
    settings.check(game or Game())
    with chdir(folder):
        loaded = load(arguments, game)
    settings.check(loaded.game)
    sides_to_judge(side, loaded.sides)
    return Plan(
        loaded._replace(launch=loaded.launch._replace(cwd=loaded.launch.cwd or folder)), settings
    )
