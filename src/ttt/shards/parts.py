"""`ttt solve`'s parts as tests: `pytest --pyargs ttt.shards.parts --ttt-game=G --ttt-out=DIR`."""

from math import inf
from typing import Any

import pytest

from ttt._model.errors import BadInput, TttError
from ttt._model.game import parse_game
from ttt._players.solver import Budget, parts, position_of

_BOARDS = pytest.StashKey[list[str]]()
_PROPERTY = "ttt-part"


def register(config: pytest.Config) -> None:
    if hasattr(config, "workerinput"):
        config.stash[_BOARDS] = config.workerinput["ttt_boards"]
    else:
        config.pluginmanager.register(_Keeper(config))


class _Keeper:
    """Only the controller sees the folder. It tells the workers which parts are missing."""

    def __init__(self, config: pytest.Config) -> None:
        if not (config.option.ttt_game and config.option.ttt_out):
            raise BadInput("Name the game with --ttt-game, and the parts' folder with --ttt-out.")
        self._game = game = parse_game(config.option.ttt_game)
        self._folder = config.invocation_params.dir / config.option.ttt_out
        boards = parts.split(position_of("." * game.cells, game))
        self._boards = config.stash[_BOARDS] = parts.missing_parts(self._folder, boards, game)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["ttt_boards"] = self._boards

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        sent: Any = dict(report.user_properties).get(_PROPERTY)
        report.user_properties = []  # or pytest would keep every part in memory
        if sent and report.when == "call":
            parts.save_part(self._folder, sent[0], self._game, sent[1])


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    metafunc.parametrize("board", metafunc.config.stash[_BOARDS])


def test_part(board: str, request: pytest.FixtureRequest) -> None:
    flags = request.config.option
    budget = Budget(megabytes=flags.ttt_max_memory or inf)
    try:
        text = parts.prove_part(board, parse_game(flags.ttt_game), budget)
    except TttError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
    request.node.user_properties.append((_PROPERTY, [board, text]))
