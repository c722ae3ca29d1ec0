"""Obstacles that come from playing a page or a window."""

from ttt._model.obstacle_kinds import Excuse, Unenumerated


class BoardHidden(Excuse):
    words = (
        "The board was wiped or covered before ttt could see the reply. "
        "Have the program show its move first, if only for a moment."
    )


class RaisedInAStandIn(Excuse):
    words = (
        "It met an error in a call that ttt stands in for, so the fault may be ttt's. "
        "Run it yourself to see whether it has that error."
    )


class OutOfSight(Unenumerated):
    def __init__(self, source: str) -> None:
        self.words = (
            f"Its play may depend on {source}, which ttt cannot enumerate. "
            "Name the function that chooses its move, as FILE:NAME, to have that verified."
        )


class ScriptBlocked(Excuse):
    def __init__(self, address: str) -> None:
        self.words = (
            f"The page asked for the script {address}, which ttt blocked because it is on "
            "another host. If the page needs it, add --allow-network, or give it a local copy."
        )
