"""Registers the `--ttt-*` flags. It loads in every pytest run, so it imports nothing until used."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pytest


def pytest_addoption(parser: "pytest.Parser") -> None:
    group = parser.getgroup("ttt", "sharded enumeration: pytest --pyargs ttt.shards")
    group.addoption("--ttt-engine", metavar="ENGINE", help="as for ttt verify; default minimax")
    group.addoption("--ttt-game", metavar="WxH:K", help="default 3x3:3")
    group.addoption("--ttt-out", metavar="DIR", help="save the merged proof in this folder")
    group.addoption("--ttt-side", metavar="X|O|both", default="both")
    group.addoption("--ttt-cmd", metavar="COMMAND", help="a program that speaks the line protocol")
    group.addoption("--ttt-option", metavar="KEY=VALUE", action="append", default=[])
    group.addoption(
        "--ttt-call",
        metavar="FLAG=VALUE",
        action="append",
        default=[],
        help="how to call the engine, such as board=rows",
    )
    group.addoption("--ttt-timeout", metavar="SECONDS", type=float, help="for each move")
    group.addoption("--ttt-max-memory", metavar="MB", type=int, help="for each worker")


def pytest_configure(config: "pytest.Config") -> None:
    names_shards = any(each.partition("::")[0].startswith("ttt.shards") for each in config.args)
    if names_shards or config.getoption("ttt_engine") or config.getoption("ttt_cmd"):
        from ttt.shards import _controller

        _controller.register(config)
