"""Obstacles that come from playing a page or a window."""

from dataclasses import dataclass

from ttt._model.obstacle_kinds import Excuse, Unenumerated


@dataclass(frozen=True)
class BoardHidden(Excuse):
    def __str__(self) -> str:
        return (
            "The board was wiped or covered before ttt could see the reply. "
            "Have the program show its move first, if only for a moment."
        )


@dataclass(frozen=True)
class RaisedInAStandIn(Excuse):
    def __str__(self) -> str:
        return (
            "It met an error in a call that ttt stands in for, so the fault may be ttt's. "
            "Run it yourself to see whether it has that error."
        )


@dataclass(frozen=True)
class OutOfSight(Unenumerated):
    source: str

    def __str__(self) -> str:
        return (
            f"Its play may depend on {self.source}, which ttt cannot enumerate. "
            "Name the function that chooses its move, as FILE:NAME, to have that verified."
        )


@dataclass(frozen=True)
class ScriptBlocked(Excuse):
    address: str

    def __str__(self) -> str:
        return (
            f"The page asked for the script {self.address}, which ttt blocked because it is on "
            "another host. If the page needs it, add --allow-network, or give it a local copy."
        )
