"""minimax never loses, on any line that an opponent can play.

There is one test for each first move of the opponent, so `pytest -n auto` shares them out.
"""

from collections import Counter

import pytest

from ttt import engine

EMPTY = "." * 9
FIRST_MOVE_AS_X = engine.play(EMPTY, engine.move(EMPTY, "X"))
OPENINGS = [
    *(("X", engine.play(FIRST_MOVE_AS_X, cell)) for cell in engine.free_cells(FIRST_MOVE_AS_X)),
    *(("O", engine.play(EMPTY, cell)) for cell in engine.free_cells(EMPTY)),
]


def outcomes(move, side, board):
    """How many lines from this board are won, drawn and lost."""
    if engine.is_over(board):
        return Counter([{side: "won", None: "drawn"}.get(engine.winner(board), "lost")])
    cells = engine.free_cells(board)
    if engine.to_move(board) == side:
        chosen = move(board, side)
        assert chosen in cells, f"an illegal move on {board}"
        cells = [chosen]
    return sum((outcomes(move, side, engine.play(board, cell)) for cell in cells), Counter())


@pytest.mark.parametrize(("side", "opening"), OPENINGS)
def test_no_line_is_lost(log, side, opening):
    log.method = "every line, by opening"
    lines = outcomes(engine.move, side, opening)
    log.say(f"As {side}, after {opening}: {dict(lines)}")
    assert lines["lost"] == 0


@pytest.mark.parametrize(("side", "won", "drawn"), [("X", 71, 2), ("O", 386, 183)])
def test_witness_the_openings_hold_every_line(side, won, drawn):
    by_opening = [outcomes(engine.move, side, board) for mark, board in OPENINGS if mark == side]
    assert sum(by_opening, Counter()) == outcomes(engine.move, side, EMPTY)
    assert sum(by_opening, Counter()) == {"won": won, "drawn": drawn}


def test_fails_for_an_engine_that_takes_the_first_free_cell():
    assert outcomes(lambda board, player: board.index("."), "O", EMPTY)["lost"] == 429
