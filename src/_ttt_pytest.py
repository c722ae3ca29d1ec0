"""Registers the `--ttt-*` flags with pytest.

pytest loads this in every run. It stands outside the package, and imports `ttt` only when the
shards are asked for, because the user's own game may well be called ttt.py.
"""

import importlib
import sys
from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("ttt", "sharded enumeration: pytest --pyargs ttt.shards")
    group.addoption("--ttt-engine", metavar="ENGINE", help="as for ttt verify; default minimax")
    group.addoption("--ttt-game", metavar="WxH:K", help="default 3x3:3")
    group.addoption(
        "--ttt-claim", metavar="NAME", action="append", default=[], help="default never-loses"
    )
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


def pytest_configure(config: pytest.Config) -> None:
    names_shards = any(argument.startswith("ttt.shards") for argument in config.args)
    if names_shards or config.getoption("ttt_engine") or config.getoption("ttt_cmd"):
        _import_the_package()
        from ttt.shards import _controller

        _controller.register(config)


def _import_the_package() -> None:
    """The one beside this file, even if a ttt.py comes earlier on the path."""
    folder = str(Path(__file__).parent)
    sys.path.insert(0, folder)
    try:
        found = importlib.import_module("ttt")
    finally:
        sys.path.remove(folder)
    if not hasattr(found, "__path__"):
        raise pytest.UsageError(
            f"ttt: {found.__file__} is already imported as ttt, which hides the shards. "
            "Run them with --noconftest."
        )
