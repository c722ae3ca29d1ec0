"""A probe is a board with one obvious move."""

import pytest

from ttt import engine
from ttt._model.game import Game
from ttt._subjects.functions.guessing.probes import open_boards, probes_for


def test_each_probe_has_one_move_that_is_better_than_all_the_others():
    probes = probes_for(Game())
    assert len({(probe.side, probe.kind) for probe in probes[:6]}) == 6
    for probe in probes:
        assert (engine.to_move(probe.board), engine.winner(probe.board)) == (probe.side, None)
        assert engine.move(probe.board, probe.side) == probe.cell


@pytest.mark.parametrize("game", [Game(4, 3, 3), Game(5, 4, 4)], ids=str)
def test_a_bigger_board_is_dealt_nearly_full_and_unwon(game):
    boards = list(open_boards(game, empties=3, tries=10))
    assert {(board.count("."), engine.winner(board, game)) for board in boards} == {(3, None)}
