"""Prove that a tic-tac-toe engine can never lose, or see the shortest game that beats it.

Public: the names below, `ttt.engine`, `ttt.gametree`, `ttt.checker` and `ttt.shards`.
"""

TYPE_CHECKING = False  # this file loads in every engine's process and every pytest run
if TYPE_CHECKING:
    from ttt._api import assert_unbeatable, verify

__all__ = ["assert_unbeatable", "verify"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'ttt' has no attribute {name!r}")
    from ttt import _api

    return getattr(_api, name)
