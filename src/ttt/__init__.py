"""Prove that a tic-tac-toe engine can never lose, or see the shortest game that beats it.

Public: the names below, and the modules testing, claims, engine, gametree, checker and shards.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ttt._api import assert_holds, assert_unbeatable, verify
    from ttt._model.game import Game
    from ttt._model.results import (
        Blunder,
        Check,
        ClaimResult,
        Counterexample,
        LeftOut,
        Lines,
        MenuChoice,
        Note,
        Odds,
        Result,
        Side,
        Step,
    )

__all__ = [
    "Blunder",
    "Check",
    "ClaimResult",
    "Counterexample",
    "Game",
    "LeftOut",
    "Lines",
    "MenuChoice",
    "Note",
    "Odds",
    "Result",
    "Side",
    "Step",
    "assert_holds",
    "assert_unbeatable",
    "verify",
]


def __getattr__(name: str) -> object:
    """Each name is imported on first use, since this file also loads in every engine's process."""
    if name not in __all__:
        raise AttributeError(f"module 'ttt' has no attribute {name!r}")
    home = "ttt._api" if name.islower() else "ttt._model.results"
    return getattr(import_module(home), name)
