"""Each check refutes a broken engine."""

import pytest

import ttt
from ttt import engine

BROKEN = {
    "loss": lambda board, player: board.index("."),
    "illegal": lambda board, player: engine.move(board, player) if board.count(".") > 6 else 4,
    "crash": lambda board, player: engine.move(board, player) // (board.count(".") > 6),
}


@pytest.mark.parametrize("check", ["exhaustive", "games", "z3"])
@pytest.mark.parametrize("kind", BROKEN)
def test_alone(check, kind, log):
    log.method = "each check alone, on a loser, a cheat and a crash"
    side = ttt.verify(BROKEN[kind], side="O", checks=[check], scope="positions").sides["O"]
    log.say(f"{check}: {side.checks[check].detail}; {side.counterexample.moves}")
    assert side.checks[check].status == "refuted"
    assert side.counterexample.kind == kind
