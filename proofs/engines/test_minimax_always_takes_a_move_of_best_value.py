"""minimax takes a legal move of best value on all 4,520 open positions.

That is the premise of the theorem that such an engine never loses a position that is not lost.
The empty board is not lost for either side, so minimax never loses.
"""

from functools import cache

import pytest

from ttt import engine
from ttt._boards import legal_boards

OPEN = [board for board in legal_boards(engine.CLASSIC) if not engine.is_over(board)]


@cache
def value(board, side):
    """The theorem's value, by its definition. It uses none of minimax's scores."""
    if engine.is_over(board):
        return {side: 1, None: 0}.get(engine.winner(board), -1)
    values = [value(engine.play(board, cell), side) for cell in engine.free_cells(board)]
    return max(values) if engine.to_move(board) == side else min(values)


def best_cells(board):
    side = engine.to_move(board)
    values = {cell: value(engine.play(board, cell), side) for cell in engine.free_cells(board)}
    return [cell for cell in values if values[cell] == max(values.values())]


def breaches(move):
    return [board for board in OPEN if move(board, engine.to_move(board)) not in best_cells(board)]


def test_the_premise_holds(log):
    log.method = "every open position"
    assert len(OPEN) == 4520
    assert breaches(engine.move) == []


@pytest.mark.parametrize("side", "XO")
def test_the_empty_board_is_not_lost(side):
    assert value("." * 9, side) == 0


def test_witness_the_choice_matters(log):
    matters = [board for board in OPEN if best_cells(board) != engine.free_cells(board)]
    assert matters
    log.say(f"Witness: on {len(matters):,} positions some free cell is worse than the best.")


def test_fails_for_an_engine_with_one_blunder():
    def blunders_once(board, player):
        return 1 if board == "X........" else engine.move(board, player)

    assert breaches(blunders_once) == ["X........"]
