"""The built-in claims, held to what plain minimax says of every move."""

import pytest

from ttt import claims, engine
from ttt._boards import legal_boards, other, with_mark
from ttt._model.game import Game


def by_minimax(board, cell, game):
    def wins_at_once(player):
        free = engine.free_cells(board)
        return [c for c in free if engine.winner(with_mark(board, c, player), game)]

    def sign(score):
        return (score > 0) - (score < 0)

    wins, threats = wins_at_once(engine.to_move(board)), wins_at_once(other(engine.to_move(board)))
    before, after = engine.score(board, game), -engine.score(engine.play(board, cell), game)
    return {
        "takes-wins": cell in wins if wins else None,
        "blocks": cell in threats if threats and not wins else None,
        "best-value": sign(after) == sign(before) if before >= 0 else None,
        "wins-fastest": after == before if before > 0 else None,
    }


@pytest.mark.parametrize("game", [Game(), Game(3, 2, 2), Game(5, 1, 3), Game(2, 1, 1)], ids=str)
def test_each_claim_judges_each_move_as_minimax_does(game):
    for board in legal_boards(game):
        for cell in () if engine.is_over(board, game) else engine.free_cells(board):
            move = board, engine.to_move(board), cell, game
            said = {name: claim(*move) for name, claim in claims.BY_NAME.items()}
            assert said == by_minimax(board, cell, game), move
